package dev.quarry.cluster;

/** Why a cluster cannot start, in one line for the user. */
public final class ClusterFailure extends RuntimeException {
  ClusterFailure(String message) {
    super(message);
  }
}
