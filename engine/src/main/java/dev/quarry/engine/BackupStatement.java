package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.system.TextRows;
import dev.quarry.expression.Progress;
import dev.quarry.kv.Backup;
import dev.quarry.kv.Capability;
import dev.quarry.parser.ast.Control;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/** Carries out BACKUP TO. The session's open transaction stays open, and is not in the backup. */
final class BackupStatement implements Backup.Watcher {
  private final SessionState session;

  BackupStatement(SessionState session) {
    this.session = session;
  }

  TextRows run(Control.Backup statement) {
    session.requireBlocking();
    session.identity.require(Need.onServer(Privilege.BACKUP_ADMIN));
    session.engine.require(Capability.BACKUPS, "BACKUP");
    Path directory = new DataFiles(session).permitted(statement.directory());
    Backup backup = session.engine.catalog.store().backUp(directory, statement.keep(), this);
    if (!(session.client instanceof LocalClient)) {
      LoggerFactory.getLogger(BackupStatement.class)
          .info("Backup {} of {} bytes is in {}", backup.number(), backup.bytes(), directory);
    }
    TextRows rows = new TextRows("Backup#, Files#, Bytes#");
    rows.add(backup.number(), backup.files(), backup.bytes());
    return rows;
  }

  @Override
  public void begin(String step, long bytes, LongSupplier bytesDone) {
    session.context.progress().begin(new Progress.Stage(step, bytes, bytesDone));
  }

  @Override
  public void checkCancelled() {
    session.context.checkCancelled();
  }
}
