package dev.quarry.cluster;

import dev.quarry.tests.nodes.TwoNodeScenarios;
import org.junit.jupiter.api.BeforeAll;

class TwoNodesTest extends TwoNodeScenarios {
  private static SqlNodes nodes;

  @BeforeAll
  static void start() {
    nodes = SqlNodes.get();
  }

  @Override
  protected String url(int node) {
    return nodes.url(node);
  }
}
