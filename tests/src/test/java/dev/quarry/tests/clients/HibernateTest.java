package dev.quarry.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.quarry.tests.clients.Stoneyard.Block;
import dev.quarry.tests.clients.Stoneyard.Pit;
import dev.quarry.tests.clients.Stoneyard.Price;
import dev.quarry.tests.clients.Stoneyard.Rock;
import dev.quarry.tests.clients.Stoneyard.Slab;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hibernate on HikariCP and Connector/J. */
class HibernateTest extends ClientTest {
  private static final String LOCK_TIMEOUT = "jakarta.persistence.lock.timeout";
  private static final int NO_WAIT = 0;
  private static final int SKIP_LOCKED = -2;

  private SessionFactory factory;
  private Pit caen;

  private Configuration firstVersion() {
    return new Configuration()
        .addAnnotatedClasses(Pit.class, Block.class, Slab.class)
        .setProperty("hibernate.connection.url", url("mysql"))
        .setProperty("hibernate.hikari.maximumPoolSize", 3)
        .setProperty("hibernate.hbm2ddl.halt_on_error", true)
        .setProperty("hibernate.query.hql.json_functions_enabled", true);
  }

  @BeforeAll
  void createAndMigrate() {
    firstVersion()
        .setProperty("hibernate.hbm2ddl.auto", "create-only")
        .buildSessionFactory()
        .close();
    factory =
        firstVersion()
            .addAnnotatedClass(Price.class)
            .setProperty("hibernate.hbm2ddl.auto", "update")
            .buildSessionFactory();
  }

  @AfterAll
  void close() {
    factory.close();
  }

  @BeforeEach
  void fill() {
    factory.getSchemaManager().truncate();
    caen = new Pit();
    caen.name = "Caen";
    factory.inTransaction(
        session -> {
          session.persist(caen);
          session.persist(block(new Block(), Rock.GRANITE, "1.50"));
          session.persist(block(new Slab(), Rock.SLATE, "2.25"));
          session.persist(block(new Slab(), Rock.SLATE, "4.00"));
        });
  }

  private Block block(Block block, Rock rock, String tons) {
    block.pit = caen;
    block.rock = rock;
    block.tons = new BigDecimal(tons);
    return block;
  }

  @Test
  void findsNoDrift() throws Exception {
    factory.getSchemaManager().validate();
    StringWriter changes = new StringWriter();
    Configuration again =
        firstVersion()
            .addAnnotatedClass(Price.class)
            .setProperty("jakarta.persistence.schema-generation.scripts.action", "update");
    again
        .getProperties()
        .put("jakarta.persistence.schema-generation.scripts.create-target", changes);
    again.buildSessionFactory().close();
    assertThat(changes.toString()).isEmpty();
  }

  @Test
  void queries() {
    try (Session session = factory.openSession()) {
      assertThat(session.find(Pit.class, caen.id)).usingRecursiveComparison().isEqualTo(caen);
      assertThat(
              row(
                  session,
                  "select listagg(str(b.tons), '+') within group (order by b.tons desc), count(*) from Block b where b.pit.name like 'c%'"))
          .containsExactly("4.00+2.25+1.50", 3L);
      assertThat(
              row(
                  session,
                  "with heavy as (select b.tons t, b.cut c from Slab b) select rank() over (order by h.t desc), format(h.c + 1 day as 'yyyy-MM-dd') from heavy h order by h.t limit 1 offset 0"))
          .containsExactly(2L, "2024-03-01");
      assertThat(
              row(
                  session,
                  "select json_value(p.survey, '$.depth' returning Integer), p.working from Pit p"))
          .containsExactly(30, true);
      assertThat(
              session
                  .createNativeQuery(
                      "select count(*), sum(thickness), avg(tons), min(thickness) from block join slab using (id)",
                      Object[].class)
                  .getSingleResult())
          .containsExactly(2L, BigDecimal.ZERO, new BigDecimal("3.125000"), 0);
    }
  }

  private static Object[] row(Session session, String query) {
    return session.createQuery(query, Object[].class).getSingleResult();
  }

  @Test
  void changesInBulkWithinTheTransaction() {
    try (Session session = factory.openSession()) {
      session.beginTransaction();
      assertThat(change(session, "update Slab set thickness = 3, tons = tons * 2 where tons > 3"))
          .isEqualTo(1);
      assertThat(
              change(
                  session,
                  "delete from Block b where exists (select 1 from Block o where o.tons > b.tons)"))
          .isEqualTo(2);
      String upsert =
          "insert into Price (grade, cents) values ('A', 5) on conflict do update set cents = cents + excluded.cents";
      assertThat(List.of(change(session, upsert), change(session, upsert))).containsExactly(1, 2);
      assertThat(
              change(
                  session,
                  "delete from Price p where exists (select 1 from Price o where o.cents = p.cents)"))
          .isEqualTo(1);
      session.getTransaction().rollback();
      assertThat(row(session, "select count(*), sum(tons) from Block"))
          .containsExactly(3L, new BigDecimal("7.75"));
    }
  }

  private static int change(Session session, String statement) {
    return session.createMutationQuery(statement).executeUpdate();
  }

  @Test
  void locks() {
    try (Session holder = factory.openSession();
        Session rival = factory.openSession()) {
      holder.beginTransaction();
      rival.beginTransaction();
      holder.find(Pit.class, caen.id, LockModeType.PESSIMISTIC_WRITE).name = "Barre";
      var wanted =
          rival.createQuery("from Pit", Pit.class).setLockMode(LockModeType.PESSIMISTIC_WRITE);
      assertThat(wanted.setHint(LOCK_TIMEOUT, SKIP_LOCKED).getResultList()).isEmpty();
      assertThatThrownBy(wanted.setHint(LOCK_TIMEOUT, NO_WAIT)::getResultList)
          .isInstanceOf(LockTimeoutException.class);
      holder.getTransaction().commit();
      rival.getTransaction().rollback();
    }
    assertThatThrownBy(() -> factory.inTransaction(session -> session.merge(caen)))
        .isInstanceOf(OptimisticLockException.class);
  }

  @Test
  void namesTheConstraintThatFails() {
    Pit twin = new Pit();
    twin.name = "caen";
    assertThat(violatedBy(twin)).isEqualTo("pit.one_name");
    assertThat(violatedBy(block(new Block(), Rock.SLATE, "0"))).isEqualTo("has_weight");
  }

  private String violatedBy(Object entity) {
    return assertThrows(
            ConstraintViolationException.class,
            () -> factory.inTransaction(session -> session.persist(entity)))
        .getConstraintName();
  }
}
