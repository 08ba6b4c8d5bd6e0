package dev.quarry.executor.search;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.fulltext.Postings;
import dev.quarry.catalog.fulltext.Words;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import dev.quarry.types.text.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Carries out one search. A row's relevance is the sum, over the query's words that it has, of
 * their count in it times the square of log10(the table's rows / the rows with that word).
 */
final class Searcher {
  /** A word that is in every row still counts for a little. */
  private static final double LEAST_RARITY = Math.log10(1.0001);

  private static final int READS_PER_CHECK = 256;

  /** A look-up costs as much as stepping over several entries. */
  private static final int ENTRIES_BEFORE_LOOK_UPS = 2;

  private final Index index;
  private final Cursor entries;
  private final RowWords rows;
  private final IntConsumer progress;
  private final LongConsumer memory;
  private final Map<ByteString, Hit.Word> words = new HashMap<>();

  /** The table has at least so many rows, whatever its statistics say. */
  private long leastRows;

  private long reads;

  private interface EntryVisitor {
    void visit(Bytes key, int locatorStart, int count);
  }

  /**
   * @param progress is told of further reads, and may stop the search
   * @param memory reserves bytes
   */
  Searcher(
      Table table,
      Index index,
      Cursor entries,
      Cursor rows,
      IntConsumer progress,
      LongConsumer memory) {
    this.index = index;
    this.entries = entries;
    this.rows = new RowWords(table, index, rows);
    this.progress = progress;
    this.memory = memory;
  }

  /** Each row that is found, as its own key. */
  Map<Hit, Hit> search(String query, Expr.SearchMode mode, long tableRows) {
    Words cutter = new Words(index);
    Map<Hit, Hit> found =
        all(
            mode == Expr.SearchMode.BOOLEAN
                ? QueryReader.inBooleanMode(query, cutter)
                : QueryReader.natural(query, cutter),
            true);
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
      pace();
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
  private Map<Hit, Hit> all(List<Term> terms, boolean isWholeQuery) {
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
    List<Term> required = Lists.filter(terms, each -> each.role() == Term.Role.REQUIRED);
    Map<Hit, Hit> kept = found;
    if (required.size() > 1
        && Lists.allMatch(required, each -> each instanceof Term.Word word && !word.prefix())) {
      kept = requireWords(required, found);
    } else {
      for (Term term : required) {
        kept = require(term, kept, kept == found);
      }
    }
    for (Term term : Lists.filter(terms, each -> each.role() == Term.Role.EXCLUDED)) {
      if (isWholeQuery
          && term instanceof Term.Word word
          && !word.prefix()
          && !words.containsKey(word.key())) {
        excludeWord(word.key(), kept);
      } else {
        each(term, kept::remove);
      }
    }
    return kept;
  }

  /**
   * Every word is read to its end, since its count of rows goes into the rank. Only the rarest
   * makes hits.
   */
  private Map<Hit, Hit> requireWords(List<Term> terms, Map<Hit, Hit> earlier) {
    List<PostingList> lists = new ArrayList<>();
    for (Term term : terms) {
      ByteString key = ((Term.Word) term).key();
      PostingList list = new PostingList(wordFor(key));
      scan(
          key,
          false,
          Long.MAX_VALUE,
          (entry, locatorStart, count) -> {
            memory.accept(2L * (PostingList.BYTES + entry.length() - locatorStart));
            list.add(entry, locatorStart, count);
          });
      lists.add(list);
    }
    lists.sort(Comparator.comparingInt(PostingList::size));
    List<PostingList> others = lists.subList(1, lists.size());
    Map<Hit, Hit> kept = new LinkedHashMap<>();
    for (int i = 0; i < lists.get(0).size(); i++) {
      Hit hit = lists.get(0).hit(i);
      if (Lists.allMatch(others, list -> list.addTo(hit))) {
        Hit known = earlier.get(hit);
        if (known != null) {
          known.merge(hit);
        }
        unite(kept, known != null ? known : hit);
      }
    }
    return kept;
  }

  /**
   * For a word that goes into no rank. If it is in many more rows than have been found, each of
   * those is looked up.
   */
  private void excludeWord(ByteString key, Map<Hit, Hit> found) {
    long limit = (long) found.size() * ENTRIES_BEFORE_LOOK_UPS;
    if (scan(
            key,
            false,
            limit,
            (entry, locatorStart, count) -> found.remove(hitAt(entry, locatorStart)))
        == limit) {
      byte[] start = Postings.range(index, key.toByteArray(), false).low();
      ByteBuilder entry = new ByteBuilder();
      found
          .keySet()
          .removeIf(
              hit -> {
                pace();
                entry.clear().append(start).append(hit.locator);
                return entries.get(entry.data(), entry.length());
              });
    }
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
      all(group.terms(), false).keySet().forEach(visitor);
    } else {
      Term.Phrase phrase = (Term.Phrase) term;
      Predicate<Hit> hasPhrase = phrase.words().size() > 1 ? rows.having(phrase) : hit -> true;
      for (Hit hit :
          all(
                  Lists.map(phrase.indexed(), key -> new Term.Word(Term.Role.REQUIRED, key, false)),
                  false)
              .keySet()) {
        pace();
        if (hasPhrase.test(hit)) {
          visitor.accept(hit);
        }
      }
    }
  }

  private void read(ByteString key, boolean asPrefix, Consumer<Hit> visitor) {
    Hit.Word word = wordFor(key);
    scan(
        key,
        asPrefix,
        Long.MAX_VALUE,
        (entry, locatorStart, count) -> {
          Hit hit = hitAt(entry, locatorStart);
          hit.add(word, count);
          visitor.accept(hit);
        });
  }

  private Hit.Word wordFor(ByteString key) {
    return words.computeIfAbsent(key, unused -> new Hit.Word(words.size()));
  }

  private static Hit hitAt(Bytes entry, int locatorStart) {
    return new Hit(Arrays.copyOfRange(entry.data(), locatorStart, entry.length()));
  }

  /** Visits a word's entries up to a limit, and returns how many that were. */
  private long scan(ByteString key, boolean asPrefix, long limit, EntryVisitor visitor) {
    long count = 0;
    for (entries.seek(Postings.range(index, key.toByteArray(), asPrefix), false);
        count < limit && entries.next();
        count++) {
      pace();
      Bytes entry = entries.key();
      visitor.visit(
          entry,
          Postings.locatorStart(entry.data(), key.size()),
          Postings.count(entries.value().data(), entries.value().length()));
    }
    wordFor(key).rows += count;
    leastRows = asPrefix ? leastRows : Math.max(leastRows, count);
    return count;
  }

  /** To be called for each entry or row that is read. */
  private void pace() {
    if (++reads % READS_PER_CHECK == 0) {
      progress.accept(READS_PER_CHECK);
    }
  }
}
