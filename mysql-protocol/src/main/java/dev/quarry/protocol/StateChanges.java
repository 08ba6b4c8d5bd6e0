package dev.quarry.protocol;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has changed in a session, of that which its client has asked to hear about.
 *
 * @param variables the new values, by name
 * @param database the new current one, or null if it is the same
 */
public record StateChanges(Map<String, String> variables, @Nullable String database) {
  private static final int VARIABLE = 0;
  private static final int DATABASE = 1;

  /** As the end of an OK packet has them. */
  void writeTo(PacketWriter out) {
    PacketWriter all = new PacketWriter();
    variables.forEach(
        (name, value) ->
            all.writeByte(VARIABLE)
                .writeSized(new PacketWriter().writeSized(name).writeSized(value)));
    if (database != null) {
      all.writeByte(DATABASE).writeSized(new PacketWriter().writeSized(database));
    }
    out.writeSized(all);
  }
}
