package dev.quarry.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.text.ByteBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * The keys of space 0, which holds the catalog. A letter after the space tells them apart.
 *
 * <pre>
 * D database              a DatabaseRecord
 * R database 00 name      a RelationRecord
 * P database 00 kind 00 name  a ProgramRecord
 * E database 00 kind 00 name  a counter: when that event last ran, in seconds since 1970
 * U user 00 host          an AccountRecord
 * V name                  the SettingRecord of a persisted variable
 * S storage id            the StatisticsRecord of the table with that clustered key
 * A storage id            a counter: its highest AUTO_INCREMENT value
 * T storage id            the storage is of a temporary table or an unfinished build; its node, if
 *                         there are several
 * I                       a counter: the highest storage id
 * H                       a counter, in a cluster: the highest hidden row id
 * C                       a counter, in a cluster: the highest session id
 * K                       the seal of the saved column copy
 * </pre>
 */
final class CatalogKeys {
  private static final int SPACE = 0;

  static final KeyRange ACCOUNTS = all('U');
  static final KeyRange SETTINGS = all('V');
  static final KeyRange DATABASES = all('D');
  static final KeyRange RELATIONS = all('R');
  static final KeyRange PROGRAMS = all('P');
  static final KeyRange STATISTICS = all('S');
  static final KeyRange UNPUBLISHED = all('T');

  private CatalogKeys() {}

  static byte[] database(String name) {
    return key('D', name.getBytes(UTF_8));
  }

  static byte[] relation(Relation relation) {
    return key('R', (relation.database() + '\0' + relation.name()).getBytes(UTF_8));
  }

  static byte[] program(ProgramName name) {
    return key('P', (name.database() + '\0' + name.key()).getBytes(UTF_8));
  }

  static byte[] lastRun(ProgramName event) {
    return key('E', (event.database() + '\0' + event.key()).getBytes(UTF_8));
  }

  static byte[] account(AccountName name) {
    return key('U', (name.user() + '\0' + name.host()).getBytes(UTF_8));
  }

  static byte[] setting(String name) {
    return key('V', name.getBytes(UTF_8));
  }

  static byte[] statistics(int storageId) {
    return key('S', Keys.prefix(storageId));
  }

  static byte[] autoIncrement(int storageId) {
    return key('A', Keys.prefix(storageId));
  }

  static byte[] unpublished(int storageId) {
    return key('T', Keys.prefix(storageId));
  }

  static int storageIdOf(Bytes key) {
    return Keys.space(Arrays.copyOfRange(key.data(), Keys.SPACE_LENGTH + 1, key.length()));
  }

  static byte[] lastStorageId() {
    return key('I');
  }

  static byte[] lastRowId() {
    return key('H');
  }

  static byte[] lastSessionId() {
    return key('C');
  }

  static boolean isIn(KeyRange range, ByteString key) {
    return key.byteAt(Keys.SPACE_LENGTH) == range.low()[Keys.SPACE_LENGTH];
  }

  static String databaseIn(ByteString key) {
    return namesIn(key).get(0);
  }

  static SchemaName relationIn(ByteString key) {
    List<String> names = namesIn(key);
    return new SchemaName(names.get(0), names.get(1));
  }

  static ProgramName programIn(ByteString key) {
    List<String> names = namesIn(key);
    return new ProgramName(ProgramKind.valueOf(names.get(1)), names.get(0), names.get(2));
  }

  static String settingIn(ByteString key) {
    return namesIn(key).get(0);
  }

  private static List<String> namesIn(ByteString key) {
    return Splitter.on('\0')
        .limit(3)
        .splitToList(key.substring(Keys.SPACE_LENGTH + 1).toStringUtf8());
  }

  private static KeyRange all(char letter) {
    return new KeyRange(key(letter), key(letter + 1));
  }

  private static byte[] key(int letter, byte... rest) {
    return new ByteBuilder().append(Keys.prefix(SPACE)).append(letter).append(rest).toBytes();
  }

  static byte[] nameCase() {
    return key('N');
  }

  static byte[] cacheSeal() {
    return key('K');
  }
}
