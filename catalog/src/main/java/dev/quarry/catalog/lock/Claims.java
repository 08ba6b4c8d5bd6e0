package dev.quarry.catalog.lock;

/** Takes and gives up, on this node, the locks by which one connection keeps others out. */
class Claims {
  private final MetadataLocks.User tables;
  private final GlobalReadLock.User global;

  Claims(MetadataLocks.User tables, GlobalReadLock.User global) {
    this.tables = tables;
    this.global = global;
  }

  void claim(Claim claim) {
    tables.claim(claim);
  }

  void admit(Claim claim, Admission admission) {
    tables.admit(claim, admission);
  }

  void release(Claim claim) {
    tables.release(claim);
  }

  void lockDatabase() {
    global.lock();
  }

  void unlockDatabase() {
    global.unlock();
  }
}
