"""SQLAlchemy and Alembic, on PyMySQL and on mysqlclient."""
import os
import unittest
from decimal import Decimal

import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import orm
from sqlalchemy.dialects.mysql import insert

Base = orm.declarative_base()


class Pit(Base):
    __tablename__ = "pit"
    __table_args__ = {"comment": "Where it's dug"}
    id = sa.Column(sa.Integer, primary_key=True)
    name = sa.Column(sa.String(40), nullable=False, unique=True, comment="On the map")
    survey = sa.Column(sa.JSON)
    blocks = orm.relationship("Block")


class Block(Base):
    __tablename__ = "block"
    __table_args__ = (sa.CheckConstraint("tons > 0", name="has_weight"),)
    id = sa.Column(sa.BigInteger, primary_key=True)
    pit_id = sa.Column(sa.ForeignKey("pit.id", ondelete="CASCADE", name="from_pit"), index=True)
    rock = sa.Column(sa.Enum("slate", "flint"), server_default="slate")
    tons = sa.Column(sa.Numeric(7, 2), server_default=sa.text("'1.50'"))
    kilos = sa.Column(sa.Integer, sa.Computed("tons * 1000", persisted=True))
    cut = sa.Column(sa.DateTime, server_default=sa.text("CURRENT_TIMESTAMP"))


class OnPyMySql(unittest.TestCase):
    driver = "pymysql"

    def setUp(self):
        url = "mysql+{}://{DB_USER}:{DB_PASSWORD}@127.0.0.1:{DB_PORT}/{DB_NAME}".format(self.driver, **os.environ)
        self.engine = sa.create_engine(url)
        self.addCleanup(self.engine.dispose)
        Base.metadata.drop_all(self.engine)
        Base.metadata.create_all(self.engine)
        with orm.Session(self.engine) as session, session.begin():
            session.add(Pit(name="Caen", survey={"depth": 30}, blocks=[Block(), Block(tons=3)]))

    def test_reflects_and_migrates_without_drift(self):
        schema = sa.inspect(self.engine)
        self.assertEqual(schema.get_check_constraints("block"), [{"name": "has_weight", "sqltext": "(`tons` > 0)"}])
        self.assertEqual(schema.get_columns("block")[4]["computed"], {"sqltext": "((`tons` * 1000))", "persisted": True})
        with self.engine.connect() as connection:
            context = MigrationContext.configure(connection, opts={"compare_type": True, "compare_server_default": True})
            change = Operations(context)
            self.assertEqual(compare_metadata(context, Base.metadata), [])
            change.add_column("pit", sa.Column("open", sa.Boolean, server_default=sa.true()))
            change.alter_column("pit", "name", type_=sa.String(80), nullable=False, comment="On the map")
            change.create_table_comment("pit", "Another")
            self.assertEqual(len(compare_metadata(context, Base.metadata)), 3)
            change.drop_column("pit", "open")
            change.alter_column("pit", "name", type_=sa.String(40), nullable=False, comment="On the map")
            change.create_table_comment("pit", "Where it's dug")
            self.assertEqual(compare_metadata(context, Base.metadata), [])

    def test_queries(self):
        with orm.Session(self.engine) as session:
            deep = sa.select(Pit.name, sa.func.sum(Block.kilos)).join(Block).where(Pit.survey["depth"].as_integer() > 20)
            self.assertEqual(session.execute(deep.group_by(Pit.id)).all(), [("Caen", 4500)])
            numbers = sa.select(sa.literal(1).label("n")).cte(recursive=True)
            numbers = numbers.union_all(sa.select(numbers.c.n + 1).where(numbers.c.n < 3))
            self.assertEqual(session.scalars(sa.select(numbers)).all(), [1, 2, 3])
            joined = Block.__table__.update().values(tons=Block.tons + Pit.id).where(Block.pit_id == Pit.id)
            self.assertEqual(session.execute(joined).rowcount, 2)
            upsert = insert(Block).values(id=1, tons=7)
            self.assertEqual(session.execute(upsert.on_duplicate_key_update(tons=upsert.inserted.tons)).rowcount, 2)
            self.assertEqual(session.get(Block, 1).tons, Decimal("7.00"))

    def test_transactions(self):
        with orm.Session(self.engine.execution_options(isolation_level="READ COMMITTED")) as session:
            session.add(Pit(name="Barre"))
            with self.assertRaises(sa.exc.IntegrityError), session.begin_nested():
                session.add(Pit(name="caen"))
            session.commit()
            session.query(Pit).delete()
            self.assertEqual(session.query(Block).count(), 0)
            session.rollback()
            self.assertEqual((session.query(Pit).count(), session.query(Block).count()), (2, 2))


class OnMySqlClient(OnPyMySql):
    driver = "mysqldb"


unittest.main()
