package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.testkit.QuarryExtension;
import java.time.LocalDate;
import javax.sql.DataSource;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.DataIntegrityViolationException;

/** Flyway migrates the template as Spring starts, and each test gets a copy of it. */
@SpringBootTest
class BooksTest {
  @RegisterExtension static final QuarryExtension quarry = new QuarryExtension();

  @TestConfiguration
  static class Database {
    @Bean
    DataSource dataSource() {
      return quarry.dataSource();
    }
  }

  @Autowired Books books;

  @RepeatedTest(2)
  void whatOneTestCommitsTheNextDoesNotSee() {
    assertThat(books.save(new Book("Emma", LocalDate.of(1815, 12, 23))).getId()).isEqualTo(2);
    assertThat(books.findByTitleStartingWith("em"))
        .map(Book::toString)
        .containsExactlyInAnyOrder("Émile (1762)", "Emma (1815)");
  }

  @Test
  void titlesCompareAsInMySql() {
    assertThatThrownBy(() -> books.save(new Book("EMILE", LocalDate.of(1762, 5, 1))))
        .isInstanceOf(DataIntegrityViolationException.class);
  }
}
