package dev.quarry.executor.search;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.fulltext.Postings;
import dev.quarry.catalog.fulltext.Words;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Carries out one search. A row's relevance is the sum, over the query's words that it has, of
 * their count in it times the square of log10(the table's rows / the rows with that word).
 */
final class Searcher {
  /** A word that is in every row still counts for a little. */
  private static final double LEAST_RARITY = Math.log10(1.0001);

  private static final int ENTRIES_PER_CHECK = 1024;

  private final Index index;
  private final Cursor entries;
  private final RowWords rows;
  private final EvaluationContext context;
  private final LongConsumer memory;
  private final Map<ByteString, Hit.Word> words = new HashMap<>();

  /** The table has at least so many rows, whatever its statistics say. */
  private long leastRows;

  /**
   * @param memory reserves bytes
   */
  Searcher(
      Table table,
      Index index,
      Cursor entries,
      Cursor rows,
      EvaluationContext context,
      LongConsumer memory) {
    this.index = index;
    this.entries = entries;
    this.rows = new RowWords(table, index, rows);
    this.context = context;
    this.memory = memory;
  }

  /** Each row that is found, as its own key. */
  Map<Hit, Hit> search(String query, Expr.SearchMode mode, long tableRows) {
    Words cutter = new Words(index);
    Map<Hit, Hit> found =
        all(
            mode == Expr.SearchMode.BOOLEAN
                ? QueryReader.inBooleanMode(query, cutter)
                : QueryReader.natural(query, cutter));
    if (mode == Expr.SearchMode.QUERY_EXPANSION) {
      expand(found);
    }
    long total = Math.max(tableRows, leastRows);
    for (Hit.Word word : words.values()) {
      word.rarity = word.rows == total ? LEAST_RARITY : Math.log10((double) total / word.rows);
    }
    found.keySet().forEach(Hit::finish);
    return found;
  }

  /** Searches also for every other word of the rows found so far. */
  private void expand(Map<Hit, Hit> found) {
    Set<ByteString> more = new TreeSet<>(ByteString.unsignedLexicographicalComparator());
    for (Hit row : found.keySet()) {
      context.checkCancelled();
      rows.forEach(
          row,
          (key, indexed) -> {
            if (indexed && more.add(QueryReader.copy(key))) {
              memory.accept(Hit.BYTES);
            }
          },
          () -> {});
    }
    more.removeAll(words.keySet());
    more.forEach(key -> read(key, false, hit -> unite(found, hit)));
  }

  /** The order is InnoDB's: all that adds rows, then what is required, then what is excluded. */
  private Map<Hit, Hit> all(List<Term> terms) {
    Map<Hit, Hit> found = new LinkedHashMap<>();
    for (Term term : terms) {
      switch (term.role()) {
        case OPTIONAL -> each(term, hit -> unite(found, hit));
        case RAISED -> each(term, hit -> unite(found, hit).adjust(1));
        case LOWERED -> each(term, hit -> unite(found, hit).adjust(-1));
        case NOISE ->
            each(
                term,
                hit ->
                    found.computeIfPresent(
                        hit,
                        (same, known) -> {
                          known.merge(hit);
                          known.adjust(-1);
                          return known;
                        }));
        case REQUIRED, EXCLUDED -> {}
      }
    }
    Map<Hit, Hit> kept = found;
    for (Term term : Lists.filter(terms, each -> each.role() == Term.Role.REQUIRED)) {
      kept = require(term, kept, kept == found);
    }
    for (Term term : Lists.filter(terms, each -> each.role() == Term.Role.EXCLUDED)) {
      each(term, kept::remove);
    }
    return kept;
  }

  /** The first required term also brings in rows that no other term has found. */
  private Map<Hit, Hit> require(Term term, Map<Hit, Hit> earlier, boolean isFirst) {
    Map<Hit, Hit> kept = new LinkedHashMap<>();
    each(
        term,
        hit -> {
          Hit known = earlier.get(hit);
          if (known != null && kept.putIfAbsent(known, known) == null) {
            known.merge(hit);
            known.adjust(hit.rank);
          } else if (known == null && isFirst) {
            unite(kept, hit);
          }
        });
    return kept;
  }

  private Hit unite(Map<Hit, Hit> found, Hit hit) {
    Hit known = found.putIfAbsent(hit, hit);
    memory.accept(known == null ? Hit.BYTES + hit.locator.length : Hit.WORD_BYTES);
    if (known == null) {
      return hit;
    }
    known.merge(hit);
    return known;
  }

  private void each(Term term, Consumer<Hit> visitor) {
    if (term instanceof Term.Word word) {
      read(word.key(), word.prefix(), visitor);
    } else if (term instanceof Term.Group group) {
      all(group.terms()).keySet().forEach(visitor);
    } else {
      Term.Phrase phrase = (Term.Phrase) term;
      Predicate<Hit> hasPhrase = phrase.words().size() > 1 ? rows.having(phrase) : hit -> true;
      for (Hit hit :
          all(Lists.map(phrase.indexed(), key -> new Term.Word(Term.Role.REQUIRED, key, false)))
              .keySet()) {
        context.checkCancelled();
        if (hasPhrase.test(hit)) {
          visitor.accept(hit);
        }
      }
    }
  }

  private void read(ByteString key, boolean asPrefix, Consumer<Hit> visitor) {
    Hit.Word word = words.computeIfAbsent(key, unused -> new Hit.Word(words.size()));
    long count = 0;
    for (entries.seek(Postings.range(index, key.toByteArray(), asPrefix), false);
        entries.next();
        count++) {
      Bytes entry = entries.key();
      Hit hit =
          new Hit(
              Arrays.copyOfRange(
                  entry.data(), Postings.locatorStart(entry.data(), key.size()), entry.length()));
      hit.add(word, Postings.count(entries.value().data(), entries.value().length()));
      if (count % ENTRIES_PER_CHECK == 0) {
        context.checkCancelled();
      }
      visitor.accept(hit);
    }
    word.rows += count;
    leastRows = asPrefix ? leastRows : Math.max(leastRows, count);
  }
}
