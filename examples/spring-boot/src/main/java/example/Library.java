package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Migrates a database in a directory, and lists its books. */
@SpringBootApplication
public class Library {
  public static void main(String[] arguments) {
    try (ConfigurableApplicationContext context = SpringApplication.run(Library.class, arguments)) {
      context.getBean(Books.class).findAll().forEach(System.out::println);
    }
  }
}
