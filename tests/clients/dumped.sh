# What the suites of the dump tools share. A server is named by its port.

as_root() { mariadb --no-defaults --host=127.0.0.1 --port="$1" --user=root --default-character-set=utf8mb4 "${@:2}"; }

empty() { as_root "$1" --execute="DROP DATABASE IF EXISTS $DB_NAME; CREATE DATABASE $DB_NAME"; }

# Creates the sample, or the part of it that every dump tool can carry.
fill() {
  empty "$1"
  sed "/${2:-^-- The end}/,\$d" "$(dirname "${BASH_SOURCE[0]}")/sample.sql" | as_root "$1" "$DB_NAME"
}

# Prints each definition, and all rows.
contents() {
  for name in $(as_root "$1" -N "$DB_NAME" --execute='SHOW TABLES'); do
    as_root "$1" -N "$DB_NAME" --execute="SHOW CREATE TABLE $name" | cut -f 2
    as_root "$1" -N --binary-as-hex "$DB_NAME" --execute="SELECT * FROM $name" | sort
  done
  as_root "$1" -N "$DB_NAME" --execute="
    SELECT 'CREATE', ROUTINE_NAME, DTD_IDENTIFIER, SECURITY_TYPE, ROUTINE_COMMENT, SQL_MODE, ROUTINE_DEFINITION
      FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = DATABASE();
    SELECT 'CREATE', TRIGGER_NAME, ACTION_TIMING, EVENT_MANIPULATION, SQL_MODE, ACTION_STATEMENT
      FROM information_schema.TRIGGERS WHERE TRIGGER_SCHEMA = DATABASE();
    SELECT 'CREATE', EVENT_NAME, INTERVAL_VALUE, STARTS, STATUS, EVENT_DEFINITION
      FROM information_schema.EVENTS WHERE EVENT_SCHEMA = DATABASE()" | sort
}
