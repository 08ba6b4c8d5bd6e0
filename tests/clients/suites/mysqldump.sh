# MySQL's own mysql and mysqldump: a dump of either server restores into the other.
source "$(dirname "$0")/../dumped.sh"

official() { $MYSQL84/"$1" --no-defaults --default-character-set=utf8mb4 --host=127.0.0.1 --port="$2" --user=root "${@:3}"; }

# Both servers restore the one dump, since MySQL itself spells some definitions otherwise once they are restored.
carry() {
  fill "$1"
  contents "$1" | grep -av ^CREATE >rows
  official mysqldump "$1" --set-gtid-purged=OFF "${@:2}" "$DB_NAME" >dump.sql
  for port in "$MYSQL_PORT" "$DB_PORT"; do
    empty "$port"
    official mysql "$port" "$DB_NAME" <dump.sql
    contents "$port" >"restored.$port"
  done
  diff -a "restored.$MYSQL_PORT" "restored.$DB_PORT" | cut -c -2000
  grep -av ^CREATE "restored.$DB_PORT" | cmp - rows
}

carry "$MYSQL_PORT" --single-transaction --routines --events
mv "restored.$MYSQL_PORT" from-mysql
carry "$DB_PORT" --single-transaction --routines --events
diff -a from-mysql "restored.$MYSQL_PORT" | cut -c -2000
carry "$DB_PORT" --hex-blob --complete-insert --routines --events --databases
diff -a from-mysql "restored.$MYSQL_PORT" | cut -c -2000

[[ $(official mysql "$DB_PORT" --user="$DB_USER" --password="$DB_PASSWORD" --compress --skip-column-names "$DB_NAME" \
  --execute='BEGIN; DELETE FROM block; ROLLBACK; SELECT tons FROM output WHERE id = 1') == 4.50 ]]
