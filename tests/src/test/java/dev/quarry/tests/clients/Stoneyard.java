package dev.quarry.tests.clients;

import jakarta.persistence.CheckConstraint;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** The entities of {@link HibernateTest}. */
final class Stoneyard {
  private Stoneyard() {}

  enum Rock {
    GRANITE,
    SLATE
  }

  @Entity(name = "Pit")
  @Table(
      name = "pit",
      uniqueConstraints = @UniqueConstraint(name = "one_name", columnNames = "name"))
  static class Pit {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Version int version;

    @Column(nullable = false, length = 40)
    String name;

    boolean working = true;
    UUID licence = new UUID(1, 2);

    @JdbcTypeCode(SqlTypes.JSON)
    String survey = "{\"depth\": 30}";
  }

  @Entity(name = "Block")
  @Inheritance(strategy = InheritanceType.JOINED)
  @Table(name = "block", indexes = @Index(name = "by_cut", columnList = "cut desc"))
  static class Block {
    @Id @GeneratedValue Long id;
    @ManyToOne Pit pit;

    @Enumerated(EnumType.STRING)
    Rock rock;

    @Column(
        precision = 7,
        scale = 2,
        check = @CheckConstraint(name = "has_weight", constraint = "tons > 0"))
    BigDecimal tons;

    double density = 2.5;
    LocalDateTime cut = LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4000);
  }

  @Entity(name = "Slab")
  @Table(name = "slab")
  static class Slab extends Block {
    int thickness;
  }

  /** Only the second version of the schema has it. */
  @Entity(name = "Price")
  @Table(name = "price")
  static class Price {
    @Id String grade;
    int cents;
    @ManyToOne Pit pit;
  }
}
