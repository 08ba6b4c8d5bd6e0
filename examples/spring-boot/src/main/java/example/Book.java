package example;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.LocalDate;

@Entity
public class Book {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  private String title;
  private LocalDate published;

  protected Book() {}

  public Book(String title, LocalDate published) {
    this.title = title;
    this.published = published;
  }

  public Long getId() {
    return id;
  }

  @Override
  public String toString() {
    return title + " (" + published.getYear() + ")";
  }
}
