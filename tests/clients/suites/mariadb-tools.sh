# mariadb, mariadb-dump, mydumper and myloader: what they dump, they restore.
source "$(dirname "$0")/../dumped.sh"
server=(--host=127.0.0.1 --port="$DB_PORT" --user=root)

# Restoring may change how a definition is spelt, so the sample is restored once before it is compared.
there_and_back() {
  mariadb-dump --no-defaults "${server[@]}" "$@" >dump.sql
  empty "$DB_PORT"
  as_root "$DB_PORT" "$DB_NAME" <dump.sql
}

fill "$DB_PORT" '^-- Only mysqldump'
contents "$DB_PORT" | grep -av ^CREATE >rows
there_and_back "$DB_NAME"
contents "$DB_PORT" >expected
grep -av ^CREATE expected | cmp - rows

there_and_back --single-transaction --routines --events --databases "$DB_NAME"
contents "$DB_PORT" | diff -a expected - | cut -c -2000

mydumper "${server[@]}" --database="$DB_NAME" --rows=1 --outputdir=parts
empty "$DB_PORT"
myloader "${server[@]}" --directory=parts --overwrite-tables
contents "$DB_PORT" | diff -a expected - | cut -c -2000

[[ $(as_root "$DB_PORT" --user="$DB_USER" --password="$DB_PASSWORD" --skip-column-names "$DB_NAME" \
  --execute='BEGIN; DELETE FROM block; ROLLBACK; SELECT tons FROM output WHERE id = 1') == 4.50 ]]
