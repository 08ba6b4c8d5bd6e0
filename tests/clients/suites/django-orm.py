"""Django: its own apps' migrations, a model that changes, introspection, queries and transactions."""
import datetime
import io
import os
import pathlib
import sys
import unittest
from decimal import Decimal

import django
from django.conf import settings

# Migrations are made in, and read from, an app in the current directory.
pathlib.Path("yard/migrations").mkdir(parents=True)
for module in "yard/__init__.py", "yard/models.py", "yard/migrations/__init__.py":
    pathlib.Path(module).touch()
sys.path.insert(0, os.getcwd())
database = {
    "ENGINE": "django.db.backends.mysql",
    "HOST": "127.0.0.1",
    **{key: os.environ["DB_" + key] for key in ("NAME", "USER", "PASSWORD", "PORT")},
}
settings.configure(
    DATABASES={"default": database, "rival": dict(database)},
    INSTALLED_APPS=["django.contrib." + app for app in ("auth", "contenttypes", "sessions")] + ["yard"],
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    SECRET_KEY="test",
    USE_TZ=True,
    TIME_ZONE="UTC",
)
django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction
from django.db.models import Count, F, Q, StdDev, Sum, Window
from django.db.models.functions import ExtractWeek, Rank, TruncMonth

CUT = datetime.datetime(2024, 2, 29, 1, 2, 3, 4000, datetime.timezone.utc)


class Pit(models.Model):
    name = models.CharField(max_length=40, unique=True)
    survey = models.JSONField(default=dict)

    class Meta:
        app_label = "yard"


class Block(models.Model):
    pit = models.ForeignKey(Pit, models.CASCADE)
    tons = models.DecimalField(max_digits=7, decimal_places=2)
    faults = models.PositiveIntegerField(default=0)
    cut = models.DateTimeField(default=CUT)
    drying = models.DurationField(default=datetime.timedelta(days=1))

    class Meta:
        app_label = "yard"
        constraints = [models.CheckConstraint(check=Q(tons__gt=0), name="has_weight")]
        indexes = [models.Index(fields=["-cut", "tons"], name="by_cut")]


def field(kind, name, **options):
    made = kind(**options)
    made.set_attributes_from_name(name)
    made.model = Block
    return made


class DjangoTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        call_command("makemigrations", "yard", verbosity=0)
        call_command("migrate", verbosity=0)

    def setUp(self):
        call_command("flush", interactive=False, verbosity=0)
        self.pit = Pit.objects.create(name="Évora", survey={"depth": 30, "rocks": ["slate", "flint"]})
        Block.objects.bulk_create(Block(pit=self.pit, tons=tons) for tons in (1, 3))

    def inspected(self):
        text = io.StringIO()
        call_command("inspectdb", "yard_block", "yard_pit", stdout=text)
        return text.getvalue()

    def test_reads_the_schema_back(self):
        text = self.inspected()
        for line in (
            "id = models.BigAutoField(primary_key=True)",
            "tons = models.DecimalField(max_digits=7, decimal_places=2)",
            "faults = models.PositiveIntegerField()",
            "pit = models.ForeignKey('YardPit', models.DO_NOTHING)",
            "name = models.CharField(unique=True, max_length=40)",
            "survey = models.JSONField()",
        ):
            self.assertIn(line, text)
        found = connection.introspection.get_constraints(connection.cursor(), "yard_block")
        self.assertEqual(found["by_cut"]["orders"], ["DESC", "ASC"])
        self.assertEqual(found["has_weight"]["columns"], ["tons"])

    def test_changes_a_filled_table_and_back(self):
        before = self.inspected()
        faults, as_text = Block._meta.get_field("faults"), field(models.CharField, "faults", max_length=9, null=True)
        buyer = field(models.ForeignKey, "buyer", to=User, on_delete=models.CASCADE, null=True, to_field="id")
        with connection.schema_editor() as editor:
            editor.add_field(Block, buyer)
            editor.alter_field(Block, faults, as_text)
            self.assertEqual(Block.objects.first().faults, "0")
            editor.alter_field(Block, as_text, faults)
            editor.remove_field(Block, buyer)
        self.assertEqual(self.inspected(), before)

    def test_queries(self):
        pits, blocks = Pit.objects, Block.objects
        self.assertEqual(pits.filter(name__icontains="evo", name__regex="^É").count(), 1)
        self.assertEqual(pits.filter(name__contains="evo").count(), 0)
        self.assertEqual(pits.filter(survey__depth__gt=20, survey__has_key="rocks", survey__rocks__contains="flint").count(), 1)
        self.assertEqual([block.tons for block in blocks.order_by("tons")[1:]], [Decimal("3.00")])
        self.assertEqual(blocks.filter(cut__lt=CUT + F("drying")).count(), 2)
        months = blocks.values(month=TruncMonth("cut"), week=ExtractWeek("cut")).annotate(Count("id"), Sum("tons"), StdDev("tons"))
        self.assertEqual([list(row.values()) for row in months], [[datetime.datetime(2024, 2, 1, tzinfo=CUT.tzinfo), 9, 2, 4, 1]])
        self.assertEqual([b.place for b in blocks.annotate(place=Window(Rank(), order_by=F("tons").desc())).order_by("id")], [2, 1])
        self.assertEqual(blocks.filter(tons=1).union(blocks.all()).count(), 2)
        pits.bulk_create([Pit(name="evora"), Pit(name="Caen")], ignore_conflicts=True)
        self.pit.save()
        self.assertEqual(pits.count(), 2)
        User.objects.create_user("ann", password="secret")
        self.assertTrue(User.objects.get(username="ann").check_password("secret"))

    def test_transactions(self):
        with transaction.atomic():
            first = Block.objects.select_for_update(of=["self"]).get(tons=1, pk=1)
            with transaction.atomic("rival"):
                self.assertEqual([b.pk for b in Block.objects.using("rival").select_for_update(skip_locked=True)], [2])
            for wrong in (
                lambda: Pit.objects.create(name="Évora"),
                lambda: Block.objects.create(pit_id=99, tons=1),
                lambda: Block.objects.create(pit=self.pit, tons=0),
                lambda: Block.objects.create(pit=self.pit, tons=None),
                lambda: Block.objects.update(faults=F("faults") - 1),
            ):
                with self.assertRaises(IntegrityError), transaction.atomic():
                    wrong()
            first.delete()
        self.assertEqual(Block.objects.using("rival").count(), 1)


unittest.main()
