-- The system tables, with the columns and types that MySQL 8.4 gives them. Text is utf8mb3_general_ci
-- unless it says otherwise. A KEY marks a column whose values find a table's rows without a pass over
-- all tables. A table that no code fills is empty, since Quarry has none of what it lists. The tables
-- of statements and lock waits have only the columns that Quarry can fill, and PROCESSLIST has five more.

CREATE TABLE information_schema.CHARACTER_SETS (
  CHARACTER_SET_NAME varchar(64) NOT NULL, DEFAULT_COLLATE_NAME varchar(64) NOT NULL,
  DESCRIPTION varchar(2048) NOT NULL, MAXLEN int unsigned NOT NULL);

CREATE TABLE information_schema.CHECK_CONSTRAINTS (
  CONSTRAINT_CATALOG varchar(64) BINARY NOT NULL, CONSTRAINT_SCHEMA varchar(64) BINARY NOT NULL,
  CONSTRAINT_NAME varchar(64) NOT NULL, CHECK_CLAUSE longtext BINARY NOT NULL, KEY (CONSTRAINT_NAME));

CREATE TABLE information_schema.COLLATIONS (
  COLLATION_NAME varchar(64) NOT NULL, CHARACTER_SET_NAME varchar(64) NOT NULL, ID bigint unsigned NOT NULL,
  IS_DEFAULT varchar(3) NOT NULL, IS_COMPILED varchar(3) NOT NULL, SORTLEN int unsigned NOT NULL,
  PAD_ATTRIBUTE enum('PAD SPACE','NO PAD') BINARY NOT NULL);

CREATE TABLE information_schema.COLLATION_CHARACTER_SET_APPLICABILITY (
  COLLATION_NAME varchar(64) NOT NULL, CHARACTER_SET_NAME varchar(64) NOT NULL);

CREATE TABLE information_schema.COLUMNS (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, COLUMN_NAME varchar(64), ORDINAL_POSITION int unsigned NOT NULL,
  COLUMN_DEFAULT text BINARY, IS_NULLABLE varchar(3) NOT NULL, DATA_TYPE longtext BINARY,
  CHARACTER_MAXIMUM_LENGTH bigint, CHARACTER_OCTET_LENGTH bigint, NUMERIC_PRECISION bigint unsigned,
  NUMERIC_SCALE bigint unsigned, DATETIME_PRECISION int unsigned, CHARACTER_SET_NAME varchar(64),
  COLLATION_NAME varchar(64), COLUMN_TYPE mediumtext BINARY NOT NULL,
  COLUMN_KEY enum('','PRI','UNI','MUL') BINARY NOT NULL, EXTRA varchar(256), PRIVILEGES varchar(154),
  COLUMN_COMMENT text BINARY NOT NULL, GENERATION_EXPRESSION longtext BINARY NOT NULL, SRS_ID int unsigned,
  KEY (TABLE_NAME));

CREATE TABLE information_schema.COLUMN_PRIVILEGES (
  GRANTEE varchar(292) NOT NULL, TABLE_CATALOG varchar(512) NOT NULL, TABLE_SCHEMA varchar(64) NOT NULL,
  TABLE_NAME varchar(64) NOT NULL, COLUMN_NAME varchar(64) NOT NULL, PRIVILEGE_TYPE varchar(64) NOT NULL,
  IS_GRANTABLE varchar(3) NOT NULL);

CREATE TABLE information_schema.COLUMN_STATISTICS (
  SCHEMA_NAME varchar(64) BINARY NOT NULL, TABLE_NAME varchar(64) BINARY NOT NULL,
  COLUMN_NAME varchar(64) NOT NULL, HISTOGRAM json NOT NULL);

CREATE TABLE information_schema.ENABLED_ROLES (
  ROLE_NAME varchar(255), ROLE_HOST varchar(255), IS_DEFAULT varchar(3), IS_MANDATORY varchar(3) NOT NULL);

CREATE TABLE information_schema.ENGINES (
  ENGINE varchar(64) NOT NULL, SUPPORT varchar(8) NOT NULL, COMMENT varchar(80) NOT NULL,
  TRANSACTIONS varchar(3), XA varchar(3), SAVEPOINTS varchar(3));

CREATE TABLE information_schema.EVENTS (
  EVENT_CATALOG varchar(64) BINARY NOT NULL, EVENT_SCHEMA varchar(64) BINARY NOT NULL,
  EVENT_NAME varchar(64) NOT NULL, DEFINER varchar(288) BINARY NOT NULL,
  TIME_ZONE varchar(64) BINARY NOT NULL, EVENT_BODY varchar(3) NOT NULL,
  EVENT_DEFINITION longtext BINARY NOT NULL, EVENT_TYPE varchar(9) NOT NULL, EXECUTE_AT datetime,
  INTERVAL_VALUE varchar(256),
  INTERVAL_FIELD enum('YEAR','QUARTER','MONTH','DAY','HOUR','MINUTE','WEEK','SECOND','MICROSECOND','YEAR_MONTH','DAY_HOUR','DAY_MINUTE','DAY_SECOND','HOUR_MINUTE','HOUR_SECOND','MINUTE_SECOND','DAY_MICROSECOND','HOUR_MICROSECOND','MINUTE_MICROSECOND','SECOND_MICROSECOND') BINARY,
  SQL_MODE set(
    'REAL_AS_FLOAT','PIPES_AS_CONCAT','ANSI_QUOTES','IGNORE_SPACE','ONLY_FULL_GROUP_BY',
    'NO_UNSIGNED_SUBTRACTION','NO_DIR_IN_CREATE','ANSI','NO_AUTO_VALUE_ON_ZERO','NO_BACKSLASH_ESCAPES',
    'STRICT_TRANS_TABLES','STRICT_ALL_TABLES','NO_ZERO_IN_DATE','NO_ZERO_DATE','ALLOW_INVALID_DATES',
    'ERROR_FOR_DIVISION_BY_ZERO','TRADITIONAL','HIGH_NOT_PRECEDENCE','NO_ENGINE_SUBSTITUTION',
    'PAD_CHAR_TO_FULL_LENGTH','TIME_TRUNCATE_FRACTIONAL') BINARY NOT NULL, STARTS datetime, ENDS datetime, STATUS varchar(21) BINARY NOT NULL,
  ON_COMPLETION varchar(12) NOT NULL, CREATED timestamp NOT NULL, LAST_ALTERED timestamp NOT NULL,
  LAST_EXECUTED datetime, EVENT_COMMENT varchar(2048) BINARY NOT NULL, ORIGINATOR int unsigned NOT NULL,
  CHARACTER_SET_CLIENT varchar(64) NOT NULL, COLLATION_CONNECTION varchar(64) NOT NULL,
  DATABASE_COLLATION varchar(64) NOT NULL,
  KEY (EVENT_SCHEMA));

CREATE TABLE information_schema.FILES (
  FILE_ID bigint, FILE_NAME text BINARY, FILE_TYPE varchar(256), TABLESPACE_NAME varchar(268) BINARY NOT NULL,
  TABLE_CATALOG varchar(0) NOT NULL, TABLE_SCHEMA varbinary(0), TABLE_NAME varbinary(0),
  LOGFILE_GROUP_NAME varchar(256), LOGFILE_GROUP_NUMBER bigint, ENGINE varchar(64) NOT NULL,
  FULLTEXT_KEYS varbinary(0), DELETED_ROWS varbinary(0), UPDATE_COUNT varbinary(0), FREE_EXTENTS bigint,
  TOTAL_EXTENTS bigint, EXTENT_SIZE bigint, INITIAL_SIZE bigint, MAXIMUM_SIZE bigint, AUTOEXTEND_SIZE bigint,
  CREATION_TIME varbinary(0), LAST_UPDATE_TIME varbinary(0), LAST_ACCESS_TIME varbinary(0),
  RECOVER_TIME varbinary(0), TRANSACTION_COUNTER varbinary(0), VERSION bigint, ROW_FORMAT varchar(256),
  TABLE_ROWS varbinary(0), AVG_ROW_LENGTH varbinary(0), DATA_LENGTH varbinary(0),
  MAX_DATA_LENGTH varbinary(0), INDEX_LENGTH varbinary(0), DATA_FREE bigint, CREATE_TIME varbinary(0),
  UPDATE_TIME varbinary(0), CHECK_TIME varbinary(0), CHECKSUM varbinary(0), STATUS varchar(256),
  EXTRA varchar(256));

CREATE TABLE information_schema.KEYWORDS (
  WORD varchar(128) COLLATE utf8mb4_0900_ai_ci, RESERVED int);

CREATE TABLE information_schema.KEY_COLUMN_USAGE (
  CONSTRAINT_CATALOG varchar(64) BINARY NOT NULL, CONSTRAINT_SCHEMA varchar(64) BINARY NOT NULL,
  CONSTRAINT_NAME varchar(64), TABLE_CATALOG varchar(64) BINARY NOT NULL,
  TABLE_SCHEMA varchar(64) BINARY NOT NULL, TABLE_NAME varchar(64) BINARY NOT NULL, COLUMN_NAME varchar(64),
  ORDINAL_POSITION int unsigned NOT NULL, POSITION_IN_UNIQUE_CONSTRAINT int unsigned,
  REFERENCED_TABLE_SCHEMA varchar(64) BINARY, REFERENCED_TABLE_NAME varchar(64) BINARY,
  REFERENCED_COLUMN_NAME varchar(64), KEY (TABLE_NAME), KEY (REFERENCED_TABLE_NAME));

CREATE TABLE information_schema.PARAMETERS (
  SPECIFIC_CATALOG varchar(64) BINARY NOT NULL, SPECIFIC_SCHEMA varchar(64) BINARY NOT NULL,
  SPECIFIC_NAME varchar(64) NOT NULL, ORDINAL_POSITION bigint unsigned NOT NULL,
  PARAMETER_MODE varchar(5) BINARY, PARAMETER_NAME varchar(64), DATA_TYPE longtext BINARY,
  CHARACTER_MAXIMUM_LENGTH bigint, CHARACTER_OCTET_LENGTH bigint, NUMERIC_PRECISION int unsigned,
  NUMERIC_SCALE bigint, DATETIME_PRECISION int unsigned, CHARACTER_SET_NAME varchar(64),
  COLLATION_NAME varchar(64), DTD_IDENTIFIER mediumtext BINARY NOT NULL,
  ROUTINE_TYPE enum('FUNCTION','PROCEDURE') BINARY NOT NULL,
  KEY (SPECIFIC_SCHEMA));

CREATE TABLE information_schema.PARTITIONS (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, PARTITION_NAME varchar(64), SUBPARTITION_NAME varchar(64),
  PARTITION_ORDINAL_POSITION int unsigned, SUBPARTITION_ORDINAL_POSITION int unsigned,
  PARTITION_METHOD varchar(13), SUBPARTITION_METHOD varchar(13), PARTITION_EXPRESSION varchar(2048) BINARY,
  SUBPARTITION_EXPRESSION varchar(2048) BINARY, PARTITION_DESCRIPTION text BINARY, TABLE_ROWS bigint unsigned,
  AVG_ROW_LENGTH bigint unsigned, DATA_LENGTH bigint unsigned, MAX_DATA_LENGTH bigint unsigned,
  INDEX_LENGTH bigint unsigned, DATA_FREE bigint unsigned, CREATE_TIME timestamp NOT NULL,
  UPDATE_TIME datetime, CHECK_TIME datetime, CHECKSUM bigint, PARTITION_COMMENT text BINARY NOT NULL,
  NODEGROUP varchar(256), TABLESPACE_NAME varchar(268) BINARY, KEY (TABLE_NAME));

CREATE TABLE information_schema.PLUGINS (
  PLUGIN_NAME varchar(64) NOT NULL, PLUGIN_VERSION varchar(20) NOT NULL, PLUGIN_STATUS varchar(10) NOT NULL,
  PLUGIN_TYPE varchar(80) NOT NULL, PLUGIN_TYPE_VERSION varchar(20) NOT NULL, PLUGIN_LIBRARY varchar(64),
  PLUGIN_LIBRARY_VERSION varchar(20), PLUGIN_AUTHOR varchar(64), PLUGIN_DESCRIPTION varchar(21845),
  PLUGIN_LICENSE varchar(80), LOAD_OPTION varchar(64) NOT NULL);

CREATE TABLE information_schema.PROCESSLIST (
  ID bigint unsigned NOT NULL, USER varchar(32) NOT NULL, HOST varchar(261) NOT NULL, DB varchar(64),
  COMMAND varchar(16) NOT NULL, TIME int NOT NULL, STATE varchar(64), INFO varchar(21845),
  TIME_MS bigint unsigned NOT NULL, ROWS_EXAMINED bigint unsigned NOT NULL, WORK_COMPLETED bigint unsigned NOT NULL,
  WORK_ESTIMATED bigint unsigned, MEMORY_USED bigint unsigned NOT NULL);

CREATE TABLE information_schema.REFERENTIAL_CONSTRAINTS (
  CONSTRAINT_CATALOG varchar(64) BINARY NOT NULL, CONSTRAINT_SCHEMA varchar(64) BINARY NOT NULL,
  CONSTRAINT_NAME varchar(64), UNIQUE_CONSTRAINT_CATALOG varchar(64) BINARY NOT NULL,
  UNIQUE_CONSTRAINT_SCHEMA varchar(64) BINARY NOT NULL, UNIQUE_CONSTRAINT_NAME varchar(64),
  MATCH_OPTION enum('NONE','PARTIAL','FULL') BINARY NOT NULL,
  UPDATE_RULE enum('NO ACTION','RESTRICT','CASCADE','SET NULL','SET DEFAULT') BINARY NOT NULL,
  DELETE_RULE enum('NO ACTION','RESTRICT','CASCADE','SET NULL','SET DEFAULT') BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, REFERENCED_TABLE_NAME varchar(64) BINARY NOT NULL, KEY (TABLE_NAME),
  KEY (REFERENCED_TABLE_NAME), KEY (CONSTRAINT_NAME));

CREATE TABLE information_schema.ROUTINES (
  SPECIFIC_NAME varchar(64) NOT NULL, ROUTINE_CATALOG varchar(64) BINARY NOT NULL,
  ROUTINE_SCHEMA varchar(64) BINARY NOT NULL, ROUTINE_NAME varchar(64) NOT NULL,
  ROUTINE_TYPE enum('FUNCTION','PROCEDURE') BINARY NOT NULL, DATA_TYPE longtext BINARY,
  CHARACTER_MAXIMUM_LENGTH bigint, CHARACTER_OCTET_LENGTH bigint, NUMERIC_PRECISION int unsigned,
  NUMERIC_SCALE int unsigned, DATETIME_PRECISION int unsigned, CHARACTER_SET_NAME varchar(64),
  COLLATION_NAME varchar(64), DTD_IDENTIFIER longtext BINARY, ROUTINE_BODY varchar(8) NOT NULL,
  ROUTINE_DEFINITION longtext BINARY, EXTERNAL_NAME varbinary(0),
  EXTERNAL_LANGUAGE varchar(64) BINARY NOT NULL, PARAMETER_STYLE varchar(3) NOT NULL,
  IS_DETERMINISTIC varchar(3) NOT NULL,
  SQL_DATA_ACCESS enum('CONTAINS SQL','NO SQL','READS SQL DATA','MODIFIES SQL DATA') BINARY NOT NULL,
  SQL_PATH varbinary(0), SECURITY_TYPE enum('DEFAULT','INVOKER','DEFINER') BINARY NOT NULL,
  CREATED timestamp NOT NULL, LAST_ALTERED timestamp NOT NULL, SQL_MODE set(
    'REAL_AS_FLOAT','PIPES_AS_CONCAT','ANSI_QUOTES','IGNORE_SPACE','ONLY_FULL_GROUP_BY',
    'NO_UNSIGNED_SUBTRACTION','NO_DIR_IN_CREATE','ANSI','NO_AUTO_VALUE_ON_ZERO','NO_BACKSLASH_ESCAPES',
    'STRICT_TRANS_TABLES','STRICT_ALL_TABLES','NO_ZERO_IN_DATE','NO_ZERO_DATE','ALLOW_INVALID_DATES',
    'ERROR_FOR_DIVISION_BY_ZERO','TRADITIONAL','HIGH_NOT_PRECEDENCE','NO_ENGINE_SUBSTITUTION',
    'PAD_CHAR_TO_FULL_LENGTH','TIME_TRUNCATE_FRACTIONAL') BINARY NOT NULL,
  ROUTINE_COMMENT text BINARY NOT NULL, DEFINER varchar(288) BINARY NOT NULL,
  CHARACTER_SET_CLIENT varchar(64) NOT NULL, COLLATION_CONNECTION varchar(64) NOT NULL,
  DATABASE_COLLATION varchar(64) NOT NULL,
  KEY (ROUTINE_SCHEMA));

CREATE TABLE information_schema.SCHEMATA (
  CATALOG_NAME varchar(64) BINARY NOT NULL, SCHEMA_NAME varchar(64) BINARY NOT NULL,
  DEFAULT_CHARACTER_SET_NAME varchar(64) NOT NULL, DEFAULT_COLLATION_NAME varchar(64) NOT NULL,
  SQL_PATH varbinary(0), DEFAULT_ENCRYPTION enum('NO','YES') BINARY NOT NULL);

CREATE TABLE information_schema.SCHEMA_PRIVILEGES (
  GRANTEE varchar(292) NOT NULL, TABLE_CATALOG varchar(512) NOT NULL, TABLE_SCHEMA varchar(64) NOT NULL,
  PRIVILEGE_TYPE varchar(64) NOT NULL, IS_GRANTABLE varchar(3) NOT NULL);

CREATE TABLE information_schema.STATISTICS (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, NON_UNIQUE int NOT NULL, INDEX_SCHEMA varchar(64) BINARY NOT NULL,
  INDEX_NAME varchar(64), SEQ_IN_INDEX int unsigned NOT NULL, COLUMN_NAME varchar(64), COLLATION varchar(1),
  CARDINALITY bigint, SUB_PART bigint, PACKED varbinary(0), NULLABLE varchar(3) NOT NULL,
  INDEX_TYPE varchar(11) BINARY NOT NULL, COMMENT varchar(8) NOT NULL,
  INDEX_COMMENT varchar(2048) BINARY NOT NULL, IS_VISIBLE varchar(3) NOT NULL, EXPRESSION longtext BINARY,
  KEY (TABLE_NAME));

CREATE TABLE information_schema.TABLES (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, TABLE_TYPE enum('BASE TABLE','VIEW','SYSTEM VIEW') BINARY NOT NULL,
  ENGINE varchar(64), VERSION int,
  ROW_FORMAT enum('Fixed','Dynamic','Compressed','Redundant','Compact','Paged') BINARY,
  TABLE_ROWS bigint unsigned, AVG_ROW_LENGTH bigint unsigned, DATA_LENGTH bigint unsigned,
  MAX_DATA_LENGTH bigint unsigned, INDEX_LENGTH bigint unsigned, DATA_FREE bigint unsigned,
  AUTO_INCREMENT bigint unsigned, CREATE_TIME timestamp NOT NULL, UPDATE_TIME datetime, CHECK_TIME datetime,
  TABLE_COLLATION varchar(64), CHECKSUM bigint, CREATE_OPTIONS varchar(256), TABLE_COMMENT text,
  KEY (TABLE_NAME));

CREATE TABLE information_schema.TABLE_CONSTRAINTS (
  CONSTRAINT_CATALOG varchar(64) BINARY NOT NULL, CONSTRAINT_SCHEMA varchar(64) BINARY NOT NULL,
  CONSTRAINT_NAME varchar(64), TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, CONSTRAINT_TYPE varchar(11) BINARY NOT NULL,
  ENFORCED varchar(3) BINARY NOT NULL, KEY (TABLE_NAME));

CREATE TABLE information_schema.TABLE_PRIVILEGES (
  GRANTEE varchar(292) NOT NULL, TABLE_CATALOG varchar(512) NOT NULL, TABLE_SCHEMA varchar(64) NOT NULL,
  TABLE_NAME varchar(64) NOT NULL, PRIVILEGE_TYPE varchar(64) NOT NULL, IS_GRANTABLE varchar(3) NOT NULL);

CREATE TABLE information_schema.TRIGGERS (
  TRIGGER_CATALOG varchar(64) BINARY NOT NULL, TRIGGER_SCHEMA varchar(64) BINARY NOT NULL,
  TRIGGER_NAME varchar(64) NOT NULL, EVENT_MANIPULATION enum('INSERT','UPDATE','DELETE') BINARY NOT NULL,
  EVENT_OBJECT_CATALOG varchar(64) BINARY NOT NULL, EVENT_OBJECT_SCHEMA varchar(64) BINARY NOT NULL,
  EVENT_OBJECT_TABLE varchar(64) BINARY NOT NULL, ACTION_ORDER int unsigned NOT NULL,
  ACTION_CONDITION varbinary(0), ACTION_STATEMENT longtext BINARY NOT NULL,
  ACTION_ORIENTATION varchar(3) NOT NULL, ACTION_TIMING enum('BEFORE','AFTER') BINARY NOT NULL,
  ACTION_REFERENCE_OLD_TABLE varbinary(0), ACTION_REFERENCE_NEW_TABLE varbinary(0),
  ACTION_REFERENCE_OLD_ROW varchar(3) NOT NULL, ACTION_REFERENCE_NEW_ROW varchar(3) NOT NULL,
  CREATED timestamp(2) NOT NULL, SQL_MODE set(
    'REAL_AS_FLOAT','PIPES_AS_CONCAT','ANSI_QUOTES','IGNORE_SPACE','ONLY_FULL_GROUP_BY',
    'NO_UNSIGNED_SUBTRACTION','NO_DIR_IN_CREATE','ANSI','NO_AUTO_VALUE_ON_ZERO','NO_BACKSLASH_ESCAPES',
    'STRICT_TRANS_TABLES','STRICT_ALL_TABLES','NO_ZERO_IN_DATE','NO_ZERO_DATE','ALLOW_INVALID_DATES',
    'ERROR_FOR_DIVISION_BY_ZERO','TRADITIONAL','HIGH_NOT_PRECEDENCE','NO_ENGINE_SUBSTITUTION',
    'PAD_CHAR_TO_FULL_LENGTH','TIME_TRUNCATE_FRACTIONAL') BINARY NOT NULL, DEFINER varchar(288) BINARY NOT NULL,
  CHARACTER_SET_CLIENT varchar(64) NOT NULL, COLLATION_CONNECTION varchar(64) NOT NULL,
  DATABASE_COLLATION varchar(64) NOT NULL,
  KEY (TRIGGER_SCHEMA), KEY (EVENT_OBJECT_SCHEMA), KEY (EVENT_OBJECT_TABLE));

CREATE TABLE information_schema.USER_PRIVILEGES (
  GRANTEE varchar(292) NOT NULL, TABLE_CATALOG varchar(512) NOT NULL, PRIVILEGE_TYPE varchar(64) NOT NULL,
  IS_GRANTABLE varchar(3) NOT NULL);

CREATE TABLE information_schema.VIEWS (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, VIEW_DEFINITION longtext BINARY,
  CHECK_OPTION enum('NONE','LOCAL','CASCADED') BINARY, IS_UPDATABLE enum('NO','YES') BINARY,
  DEFINER varchar(288) BINARY, SECURITY_TYPE varchar(7) BINARY, CHARACTER_SET_CLIENT varchar(64) NOT NULL,
  COLLATION_CONNECTION varchar(64) NOT NULL, KEY (TABLE_NAME));

CREATE TABLE information_schema.VIEW_ROUTINE_USAGE (
  TABLE_CATALOG varchar(64) BINARY NOT NULL, TABLE_SCHEMA varchar(64) BINARY NOT NULL,
  TABLE_NAME varchar(64) BINARY NOT NULL, SPECIFIC_CATALOG varchar(64) BINARY NOT NULL,
  SPECIFIC_SCHEMA varchar(64) BINARY NOT NULL, SPECIFIC_NAME varchar(64) NOT NULL);

CREATE TABLE information_schema.VIEW_TABLE_USAGE (
  VIEW_CATALOG varchar(64) BINARY NOT NULL, VIEW_SCHEMA varchar(64) BINARY NOT NULL,
  VIEW_NAME varchar(64) BINARY NOT NULL, TABLE_CATALOG varchar(64) BINARY NOT NULL,
  TABLE_SCHEMA varchar(64) BINARY NOT NULL, TABLE_NAME varchar(64) BINARY NOT NULL, KEY (VIEW_NAME));

CREATE TABLE mysql.columns_priv (
  Host char(255) COLLATE ascii_general_ci NOT NULL, Db char(64) BINARY NOT NULL,
  User char(32) BINARY NOT NULL, Table_name char(64) BINARY NOT NULL, Column_name char(64) BINARY NOT NULL,
  Timestamp timestamp NOT NULL, Column_priv set('Select','Insert','Update','References') NOT NULL);

CREATE TABLE mysql.db (
  Host char(255) COLLATE ascii_general_ci NOT NULL, Db char(64) BINARY NOT NULL,
  User char(32) BINARY NOT NULL, Select_priv enum('N','Y') NOT NULL, Insert_priv enum('N','Y') NOT NULL,
  Update_priv enum('N','Y') NOT NULL, Delete_priv enum('N','Y') NOT NULL, Create_priv enum('N','Y') NOT NULL,
  Drop_priv enum('N','Y') NOT NULL, Grant_priv enum('N','Y') NOT NULL, References_priv enum('N','Y') NOT NULL,
  Index_priv enum('N','Y') NOT NULL, Alter_priv enum('N','Y') NOT NULL,
  Create_tmp_table_priv enum('N','Y') NOT NULL, Lock_tables_priv enum('N','Y') NOT NULL,
  Create_view_priv enum('N','Y') NOT NULL, Show_view_priv enum('N','Y') NOT NULL,
  Create_routine_priv enum('N','Y') NOT NULL, Alter_routine_priv enum('N','Y') NOT NULL,
  Execute_priv enum('N','Y') NOT NULL, Event_priv enum('N','Y') NOT NULL, Trigger_priv enum('N','Y') NOT NULL);

CREATE TABLE mysql.default_roles (
  HOST char(255) COLLATE ascii_general_ci NOT NULL, USER char(32) BINARY NOT NULL,
  DEFAULT_ROLE_HOST char(255) COLLATE ascii_general_ci NOT NULL, DEFAULT_ROLE_USER char(32) BINARY NOT NULL);

CREATE TABLE mysql.global_grants (
  USER char(32) BINARY NOT NULL, HOST char(255) COLLATE ascii_general_ci NOT NULL, PRIV char(32) NOT NULL,
  WITH_GRANT_OPTION enum('N','Y') NOT NULL);

CREATE TABLE mysql.procs_priv (
  Host char(255) COLLATE ascii_general_ci NOT NULL, Db char(64) BINARY NOT NULL,
  User char(32) BINARY NOT NULL, Routine_name char(64) NOT NULL,
  Routine_type enum('FUNCTION','PROCEDURE') BINARY NOT NULL, Grantor varchar(288) BINARY NOT NULL,
  Proc_priv set('Execute','Alter Routine','Grant') NOT NULL, Timestamp timestamp NOT NULL);

CREATE TABLE mysql.role_edges (
  FROM_HOST char(255) COLLATE ascii_general_ci NOT NULL, FROM_USER char(32) BINARY NOT NULL,
  TO_HOST char(255) COLLATE ascii_general_ci NOT NULL, TO_USER char(32) BINARY NOT NULL,
  WITH_ADMIN_OPTION enum('N','Y') NOT NULL);

CREATE TABLE mysql.user (
  Host char(255) COLLATE ascii_general_ci NOT NULL, User char(32) BINARY NOT NULL,
  Select_priv enum('N','Y') NOT NULL, Insert_priv enum('N','Y') NOT NULL, Update_priv enum('N','Y') NOT NULL,
  Delete_priv enum('N','Y') NOT NULL, Create_priv enum('N','Y') NOT NULL, Drop_priv enum('N','Y') NOT NULL,
  Reload_priv enum('N','Y') NOT NULL, Shutdown_priv enum('N','Y') NOT NULL,
  Process_priv enum('N','Y') NOT NULL, File_priv enum('N','Y') NOT NULL, Grant_priv enum('N','Y') NOT NULL,
  References_priv enum('N','Y') NOT NULL, Index_priv enum('N','Y') NOT NULL,
  Alter_priv enum('N','Y') NOT NULL, Show_db_priv enum('N','Y') NOT NULL, Super_priv enum('N','Y') NOT NULL,
  Create_tmp_table_priv enum('N','Y') NOT NULL, Lock_tables_priv enum('N','Y') NOT NULL,
  Execute_priv enum('N','Y') NOT NULL, Repl_slave_priv enum('N','Y') NOT NULL,
  Repl_client_priv enum('N','Y') NOT NULL, Create_view_priv enum('N','Y') NOT NULL,
  Show_view_priv enum('N','Y') NOT NULL, Create_routine_priv enum('N','Y') NOT NULL,
  Alter_routine_priv enum('N','Y') NOT NULL, Create_user_priv enum('N','Y') NOT NULL,
  Event_priv enum('N','Y') NOT NULL, Trigger_priv enum('N','Y') NOT NULL,
  Create_tablespace_priv enum('N','Y') NOT NULL, ssl_type enum('','ANY','X509','SPECIFIED') NOT NULL,
  ssl_cipher blob NOT NULL, x509_issuer blob NOT NULL, x509_subject blob NOT NULL,
  max_questions int unsigned NOT NULL, max_updates int unsigned NOT NULL,
  max_connections int unsigned NOT NULL, max_user_connections int unsigned NOT NULL,
  plugin char(64) BINARY NOT NULL, authentication_string text BINARY, password_expired enum('N','Y') NOT NULL,
  password_last_changed timestamp, password_lifetime smallint unsigned, account_locked enum('N','Y') NOT NULL,
  Create_role_priv enum('N','Y') NOT NULL, Drop_role_priv enum('N','Y') NOT NULL);

CREATE TABLE mysql.slow_log (
  start_time timestamp(6) NOT NULL, user_host mediumtext NOT NULL, query_time time(6) NOT NULL,
  lock_time time(6) NOT NULL, rows_sent bigint NOT NULL, rows_examined bigint NOT NULL, db varchar(512) NOT NULL,
  sql_text mediumblob NOT NULL, thread_id bigint unsigned NOT NULL);

CREATE TABLE mysql.tables_priv (
  Host char(255) COLLATE ascii_general_ci NOT NULL, Db char(64) BINARY NOT NULL,
  User char(32) BINARY NOT NULL, Table_name char(64) BINARY NOT NULL, Grantor varchar(288) BINARY NOT NULL,
  Timestamp timestamp NOT NULL,
  Table_priv set('Select','Insert','Update','Delete','Create','Drop','Grant','References','Index','Alter','Create View','Show view','Trigger') NOT NULL,
  Column_priv set('Select','Insert','Update','References') NOT NULL);

CREATE TABLE performance_schema.data_lock_waits (
  ENGINE varchar(32) COLLATE utf8mb4_0900_ai_ci NOT NULL, REQUESTING_THREAD_ID bigint unsigned,
  BLOCKING_THREAD_ID bigint unsigned);

CREATE TABLE performance_schema.events_statements_summary_by_digest (
  SCHEMA_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci, DIGEST varchar(64) COLLATE utf8mb4_0900_ai_ci,
  DIGEST_TEXT longtext COLLATE utf8mb4_0900_ai_ci, COUNT_STAR bigint unsigned NOT NULL,
  SUM_TIMER_WAIT bigint unsigned NOT NULL, MIN_TIMER_WAIT bigint unsigned NOT NULL,
  AVG_TIMER_WAIT bigint unsigned NOT NULL, MAX_TIMER_WAIT bigint unsigned NOT NULL,
  SUM_LOCK_TIME bigint unsigned NOT NULL, SUM_ERRORS bigint unsigned NOT NULL, SUM_WARNINGS bigint unsigned NOT NULL,
  SUM_ROWS_AFFECTED bigint unsigned NOT NULL, SUM_ROWS_SENT bigint unsigned NOT NULL,
  SUM_ROWS_EXAMINED bigint unsigned NOT NULL, MAX_CONTROLLED_MEMORY bigint unsigned NOT NULL,
  FIRST_SEEN timestamp(6) NOT NULL, LAST_SEEN timestamp(6) NOT NULL, QUANTILE_95 bigint unsigned NOT NULL,
  QUANTILE_99 bigint unsigned NOT NULL, QUANTILE_999 bigint unsigned NOT NULL,
  QUERY_SAMPLE_TEXT longtext COLLATE utf8mb4_0900_ai_ci, QUERY_SAMPLE_SEEN timestamp(6) NOT NULL,
  QUERY_SAMPLE_TIMER_WAIT bigint unsigned NOT NULL);

CREATE TABLE performance_schema.global_status (
  VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE varchar(1024) COLLATE utf8mb4_0900_ai_ci);

CREATE TABLE performance_schema.global_variables (
  VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE varchar(1024) COLLATE utf8mb4_0900_ai_ci);

CREATE TABLE performance_schema.persisted_variables (
  VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE varchar(1024) COLLATE utf8mb4_0900_ai_ci);

CREATE TABLE performance_schema.session_status (
  VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE varchar(1024) COLLATE utf8mb4_0900_ai_ci);

CREATE TABLE performance_schema.session_variables (
  VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE varchar(1024) COLLATE utf8mb4_0900_ai_ci);

CREATE TABLE performance_schema.user_variables_by_thread (
  THREAD_ID bigint unsigned NOT NULL, VARIABLE_NAME varchar(64) COLLATE utf8mb4_0900_ai_ci NOT NULL,
  VARIABLE_VALUE longblob);

CREATE TABLE performance_schema.quarry_lock_waits (
  PROCESSLIST_ID bigint unsigned NOT NULL, BLOCKING_PROCESSLIST_ID bigint unsigned, LOCK_MODE varchar(32),
  WAIT_MS bigint unsigned, OBJECT_SCHEMA varchar(64), OBJECT_NAME varchar(64), INDEX_NAME varchar(64));

CREATE TABLE performance_schema.quarry_last_deadlock (
  PROCESSLIST_ID bigint unsigned NOT NULL, BLOCKING_PROCESSLIST_ID bigint unsigned, LOCK_MODE varchar(32),
  WAIT_MS bigint unsigned, OBJECT_SCHEMA varchar(64), OBJECT_NAME varchar(64), INDEX_NAME varchar(64),
  OCCURRED timestamp(6) NOT NULL, ROLLED_BACK enum('NO','YES') NOT NULL,
  SQL_TEXT longtext COLLATE utf8mb4_0900_ai_ci);
