package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Committed transactions that read lists and append their own ids to them. The final lists show the
 * order of the writes, and each read shows its place among them; the history is serializable if
 * those orders form no cycle.
 */
final class History {
  /** A list as one transaction read it, before appending to it itself. */
  record Read(int list, List<Integer> seen) {}

  private record Transaction(int id, List<Read> reads, Set<Integer> appendedTo) {}

  private final List<Transaction> committed = new ArrayList<>();

  synchronized void add(int id, List<Read> reads, Set<Integer> appendedTo) {
    committed.add(new Transaction(id, reads, appendedTo));
  }

  /**
   * Also asserts that the lists hold just what was committed, and that each read saw a start of its
   * list.
   */
  synchronized boolean isSerializable(List<List<Integer>> finalLists) {
    MutableGraph<Integer> precedes = GraphBuilder.directed().build();
    for (int list = 0; list < finalLists.size(); list++) {
      int number = list;
      List<Integer> writers = finalLists.get(list);
      assertThat(writers)
          .containsExactlyInAnyOrderElementsOf(
              committed.stream()
                  .filter(each -> each.appendedTo.contains(number))
                  .map(Transaction::id)
                  .toList());
      for (int i = 1; i < writers.size(); i++) {
        precedes.putEdge(writers.get(i - 1), writers.get(i));
      }
    }
    for (Transaction reader : committed) {
      for (Read read : reader.reads) {
        List<Integer> writers = finalLists.get(read.list);
        int count = read.seen.size();
        assertThat(read.seen).isEqualTo(writers.stream().limit(count).toList());
        if (count > 0) {
          precedes.putEdge(writers.get(count - 1), reader.id);
        }
        if (count < writers.size() && writers.get(count) != reader.id) {
          precedes.putEdge(reader.id, writers.get(count));
        }
      }
    }
    return !Graphs.hasCycle(precedes);
  }
}
