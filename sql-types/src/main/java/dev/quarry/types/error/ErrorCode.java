package dev.quarry.types.error;

import java.util.Locale;

/** The errors and warnings that Quarry raises, in the order of MySQL's numbers for them. */
public enum ErrorCode {
  CANNOT_CREATE_FILE(1, "HY000", "Can't create/write to file '%s' (%s)"),
  DB_CREATE_EXISTS(1007, "HY000", "Can't create database '%s'; database exists"),
  DB_DROP_EXISTS(1008, "HY000", "Can't drop database '%s'; database doesn't exist"),
  FILE_NOT_FOUND(1017, "HY000", "Can't find file: '%s'"),
  FILE_UNREADABLE(1024, "HY000", "Error reading file '%s': %s"),
  STORAGE_ERROR(1030, "HY000", "Got error from storage engine: %s"),
  ILLEGAL_OPTION(1031, "HY000", "Table storage engine for '%s' doesn't have this option"),
  OUT_OF_MEMORY(1037, "HY001", "Out of memory; the statement needed %s bytes"),
  TOO_MANY_CONNECTIONS(1040, "08004", "Too many connections"),
  HANDSHAKE_ERROR(1043, "08S01", "Bad handshake"),
  DATABASE_ACCESS_DENIED(1044, "42000", "Access denied for user '%s'@'%s' to database '%s'"),
  ACCESS_DENIED(1045, "28000", "Access denied for user '%s'@'%s' (using password: %s)"),
  NO_DATABASE_SELECTED(1046, "3D000", "No database selected"),
  UNKNOWN_COMMAND(1047, "08S01", "Unknown command"),
  BAD_NULL(1048, "23000", "Column '%s' cannot be null"),
  BAD_DATABASE(1049, "42000", "Unknown database '%s'"),
  TABLE_EXISTS(1050, "42S01", "Table '%s' already exists"),
  BAD_TABLE(1051, "42S02", "Unknown table '%s'"),
  AMBIGUOUS_COLUMN(1052, "23000", "Column '%s' in %s is ambiguous"),
  SERVER_SHUTDOWN(1053, "08S01", "Server shutdown in progress"),
  BAD_FIELD(1054, "42S22", "Unknown column '%s' in '%s'"),
  FIELD_NOT_IN_GROUP(
      1055,
      "42000",
      "Expression #%s of %s is not in GROUP BY clause and contains nonaggregated column '%s' which is not functionally dependent on columns in GROUP BY clause; this is incompatible with sql_mode=only_full_group_by"),
  WRONG_GROUP_FIELD(1056, "42000", "Can't group on '%s'"),
  IDENTIFIER_TOO_LONG(1059, "42000", "Identifier name '%s' is too long"),
  DUPLICATE_FIELD_NAME(1060, "42S21", "Duplicate column name '%s'"),
  DUPLICATE_KEY_NAME(1061, "42000", "Duplicate key name '%s'"),
  DUPLICATE_ENTRY(1062, "23000", "Duplicate entry '%s' for key '%s'"),
  WRONG_FIELD_SPECIFIER(1063, "42000", "Incorrect column specifier for column '%s'"),
  PARSE_ERROR(
      1064,
      "42000",
      "You have an error in your SQL syntax; check the manual that corresponds to your MySQL server version for the right syntax to use near '%s' at line %s"),
  SEARCH_SYNTAX(1064, "42000", "syntax error, unexpected %s"),
  PARTITION_SYNTAX(1064, "42000", "%s"),
  EMPTY_QUERY(1065, "42000", "Query was empty"),
  NON_UNIQUE_TABLE(1066, "42000", "Not unique table/alias: '%s'"),
  INVALID_DEFAULT(1067, "42000", "Invalid default value for '%s'"),
  MULTIPLE_PRIMARY_KEYS(1068, "42000", "Multiple primary key defined"),
  TOO_MANY_KEYS(1069, "42000", "Too many keys specified; max %s keys allowed"),
  TOO_MANY_KEY_PARTS(1070, "42000", "Too many key parts specified; max %s parts allowed"),
  KEY_TOO_LONG(1071, "42000", "Specified key was too long; max key length is %s bytes"),
  KEY_COLUMN_MISSING(1072, "42000", "Key column '%s' doesn't exist in table"),
  TOO_BIG_FIELD_LENGTH(
      1074, "42000", "Column length too big for column '%s' (max = %s); use BLOB or TEXT instead"),
  WRONG_AUTO_KEY(
      1075,
      "42000",
      "Incorrect table definition; there can be only one auto column and it must be defined as a key"),
  WRONG_FIELD_TERMINATORS(
      1083, "42000", "Field separator argument is not what is expected; check the manual"),
  BLOBS_WITH_FIXED_WIDTHS(
      1084, "42000", "You can't use fixed rowlength with BLOBs; please use 'fields terminated by'"),
  FILE_EXISTS(1086, "HY000", "File '%s' already exists"),
  WRONG_SUB_KEY(
      1089,
      "HY000",
      "Incorrect prefix key; the used key part isn't a string, the used length is longer than the key part, or the storage engine doesn't support unique prefix keys"),
  CANNOT_REMOVE_ALL_FIELDS(
      1090, "42000", "You can't delete all columns with ALTER TABLE; use DROP TABLE instead"),
  CANNOT_DROP_FIELD_OR_KEY(1091, "42000", "Can't DROP '%s'; check that column/key exists"),
  UPDATE_TABLE_USED(1093, "HY000", "You can't specify target table '%s' for update in FROM clause"),
  NO_SUCH_THREAD(1094, "HY000", "Unknown thread id: %s"),
  KILL_DENIED(1095, "HY000", "You are not owner of thread %s"),
  NO_TABLES_USED(1096, "HY000", "No tables used"),
  TOO_BIG_SET(1097, "HY000", "Too many strings for column %s and SET"),
  TABLE_LOCKED_FOR_READ(
      1099, "HY000", "Table '%s' was locked with a READ lock and can't be updated"),
  TABLE_NOT_LOCKED(1100, "HY000", "Table '%s' was not locked with LOCK TABLES"),
  BLOB_WITH_DEFAULT(
      1101, "42000", "BLOB, TEXT, GEOMETRY or JSON column '%s' can't have a default value"),
  WRONG_DATABASE_NAME(1102, "42000", "Incorrect database name '%s'"),
  WRONG_TABLE_NAME(1103, "42000", "Incorrect table name '%s'"),
  UNKNOWN_ERROR(1105, "HY000", "%s"),
  UNKNOWN_TABLE(1109, "42S02", "Unknown table '%s' in %s"),
  FIELD_SPECIFIED_TWICE(1110, "42000", "Column '%s' specified twice"),
  INVALID_GROUP_FUNCTION_USE(1111, "HY000", "Invalid use of group function"),
  TABLE_MUST_HAVE_COLUMNS(1113, "42000", "A table must have at least 1 column"),
  DISK_FULL(1114, "HY000", "The disk is full: %s"),
  UNKNOWN_CHARACTER_SET(1115, "42000", "Unknown character set: '%s'"),
  TOO_MANY_TABLES(1116, "HY000", "Too many tables; Quarry can only use %s tables in a join"),
  TOO_MANY_COLUMNS(1117, "42000", "Too many columns"),
  ROW_TOO_LARGE(
      1118,
      "42000",
      "Row size too large. The maximum row size for the used table type, not counting BLOBs, is %s. This includes storage overhead, check the manual. You have to change some columns to TEXT or BLOBs"),
  PARSER_NOT_DEFINED(1128, "HY000", "Function '%s' is not defined"),
  NO_MATCHING_USER(1133, "42000", "Can't find any matching row in the user table"),
  WRONG_VALUE_COUNT_ON_ROW(1136, "21S01", "Column count doesn't match value count at row %s"),
  TEMPORARY_TABLE_REOPENED(1137, "HY000", "Can't reopen table: '%s'"),
  INVALID_USE_OF_NULL(1138, "22004", "Invalid use of NULL value"),
  MIX_OF_GROUP_FUNCTION_AND_FIELDS(
      1140,
      "42000",
      "In aggregated query without GROUP BY, expression #%s of %s contains nonaggregated column '%s'; this is incompatible with sql_mode=only_full_group_by"),
  NO_SUCH_GRANT(1141, "42000", "There is no such grant defined for user '%s' on host '%s'"),
  TABLE_ACCESS_DENIED(1142, "42000", "%s command denied to user '%s'@'%s' for table '%s'"),
  COLUMN_ACCESS_DENIED(
      1143, "42000", "%s command denied to user '%s'@'%s' for column '%s' in table '%s'"),
  ILLEGAL_GRANT(
      1144,
      "42000",
      "Illegal GRANT/REVOKE command; please consult the manual to see which privileges can be used"),
  NO_SUCH_TABLE(1146, "42S02", "Table '%s.%s' doesn't exist"),
  NO_SUCH_TABLE_GRANT(
      1147, "42000", "There is no such grant defined for user '%s' on host '%s' on table '%s'"),
  SYNTAX_ERROR(
      1149,
      "42000",
      "You have an error in your SQL syntax; check the manual that corresponds to your MySQL server version for the right syntax to use"),
  PACKET_TOO_LARGE(1153, "08S01", "Got a packet bigger than 'max_allowed_packet' bytes"),
  PACKETS_OUT_OF_ORDER(1156, "08S01", "Got packets out of order"),
  NET_READ_ERROR(1158, "08S01", "Got an error reading communication packets"),
  NET_WRITE_ERROR(1160, "08S01", "Got an error writing communication packets"),
  WRONG_COLUMN_NAME(1166, "42000", "Incorrect column name '%s'"),
  WRONG_KEY_COLUMN(1167, "42000", "The used storage engine can't index column '%s'"),
  BLOB_KEY_WITHOUT_LENGTH(
      1170, "42000", "BLOB/TEXT column '%s' used in key specification without a key length"),
  NULL_IN_PRIMARY_KEY(
      1171,
      "42000",
      "All parts of a PRIMARY KEY must be NOT NULL; if you need NULL in a key, use UNIQUE instead"),
  TOO_MANY_ROWS(1172, "42000", "Result consisted of more than one row"),
  UPDATE_WITHOUT_KEY(
      1175,
      "HY000",
      "You are using safe update mode and you tried to update a table without a WHERE that uses a KEY column."),
  KEY_DOES_NOT_EXIST(1176, "42000", "Key '%s' doesn't exist in table '%s'"),
  NO_FULL_TEXT_INDEX(1191, "HY000", "Can't find FULLTEXT index matching the column list"),
  LOCKED_TABLES_ACTIVE(
      1192,
      "HY000",
      "Can't execute the given command because you have active locked tables or an active transaction"),
  UNKNOWN_SYSTEM_VARIABLE(1193, "HY000", "Unknown system variable '%s'"),
  LOCK_WAIT_TIMEOUT(1205, "HY000", "Lock wait timeout exceeded; try restarting transaction"),
  WRONG_ARGUMENTS(1210, "HY000", "Incorrect arguments to %s"),
  DEADLOCK(1213, "40001", "Deadlock found when trying to get lock; try restarting transaction"),
  TABLE_WITHOUT_FULL_TEXT(1214, "HY000", "The used table type doesn't support FULLTEXT indexes"),
  CANNOT_ADD_FOREIGN_KEY(1215, "HY000", "Cannot add foreign key constraint"),
  WRONG_USAGE(1221, "HY000", "Incorrect usage of %s and %s"),
  WRONG_NUMBER_OF_COLUMNS(
      1222, "21000", "The used SELECT statements have a different number of columns"),
  CONFLICTING_READ_LOCK(
      1223, "HY000", "Can't execute the query because you have a conflicting read lock"),
  QUOTA_EXCEEDED(1226, "42000", "The statement has exceeded the '%s' resource (current value: %s)"),
  PRIVILEGE_NEEDED(
      1227,
      "42000",
      "Access denied; you need (at least one of) the %s privilege(s) for this operation"),
  SESSION_VARIABLE(
      1228, "HY000", "Variable '%s' is a SESSION variable and can't be used with SET GLOBAL"),
  GLOBAL_VARIABLE(
      1229, "HY000", "Variable '%s' is a GLOBAL variable and should be set with SET GLOBAL"),
  WRONG_VALUE_FOR_VARIABLE(1231, "42000", "Variable '%s' can't be set to the value of '%s'"),
  WRONG_TYPE_FOR_VARIABLE(1232, "42000", "Incorrect argument type to variable '%s'"),
  MISPLACED_OPTION(1234, "42000", "Incorrect usage/placement of '%s'"),
  NOT_SUPPORTED_YET(1235, "42000", "This version of Quarry doesn't yet support '%s'"),
  WRONG_VARIABLE_USE(1238, "HY000", "Variable '%s' is a %s variable"),
  WRONG_FOREIGN_KEY_DEFINITION(
      1239,
      "42000",
      "Incorrect foreign key definition for '%s': Key reference and table reference don't match"),
  OPERAND_COLUMNS(1241, "21000", "Operand should contain %s column(s)"),
  SUBQUERY_MORE_THAN_ONE_ROW(1242, "21000", "Subquery returns more than 1 row"),
  UNKNOWN_STATEMENT(1243, "HY000", "Unknown prepared statement handler (%s) given to %s"),
  TYPE_CONVERTED(1246, "HY000", "Converting column '%s' from VARCHAR to TEXT"),
  ILLEGAL_REFERENCE(1247, "42S22", "Reference '%s' not supported (%s)"),
  DERIVED_MUST_HAVE_ALIAS(1248, "42000", "Every derived table must have its own alias"),
  TABLE_IN_GLOBAL_ORDER(
      1250, "42000", "Table '%s' from one of the SELECTs cannot be used in global ORDER clause"),
  SPATIAL_KEY_NULLABLE(1252, "42000", "All parts of a SPATIAL index must be NOT NULL"),
  COLLATION_CHARSET_MISMATCH(1253, "42000", "COLLATION '%s' is not valid for CHARACTER SET '%s'"),
  ZLIB_DATA_ERROR(1259, "HY000", "ZLIB: Input data corrupted"),
  GROUP_CONCAT_CUT(1260, "HY000", "Row %s was cut by GROUP_CONCAT()"),
  TOO_FEW_FIELDS(1261, "01000", "Row %s doesn't contain data for all columns"),
  TOO_MANY_FIELDS(
      1262, "01000", "Row %s was truncated; it contained more data than there were input columns"),
  NULL_LOADED_INTO_NOT_NULL(
      1263,
      "22004",
      "Column set to default value; NULL supplied to NOT NULL column '%s' at row %s"),
  OUT_OF_RANGE_FOR_COLUMN(1264, "22003", "Out of range value for column '%s' at row %s"),
  DATA_TRUNCATED(1265, "01000", "Data truncated for column '%s' at row %s"),
  ILLEGAL_MIX_OF_COLLATIONS(
      1267, "HY000", "Illegal mix of collations (%s,%s) and (%s,%s) for operation '%s'"),
  REVOKE_FAILED(
      1269, "HY000", "Can't revoke all privileges for one or more of the requested users"),
  ILLEGAL_MIX_OF_THREE(1270, "HY000", "Illegal mix of collations %s for operation '%s'"),
  ILLEGAL_MIX_OF_MANY(1271, "HY000", "Illegal mix of collations %s for operation '%s'"),
  UNKNOWN_COLLATION(1273, "HY000", "Unknown collation: '%s'"),
  WRONG_INDEX_NAME(1280, "42000", "Incorrect index name '%s'"),
  BAD_FULL_TEXT_COLUMN(1283, "HY000", "Column '%s' cannot be part of FULLTEXT index"),
  UNKNOWN_ENGINE(1286, "42000", "Unknown storage engine '%s'"),
  NON_UPDATABLE_TABLE(1288, "HY000", "The target table %s of the %s is not updatable"),
  OPTION_PREVENTS_STATEMENT(
      1290,
      "HY000",
      "The MySQL server is running with the %s option so it cannot execute this statement"),
  DUPLICATE_MEMBER(1291, "HY000", "Column '%s' has duplicated value '%s' in %s"),
  TRUNCATED_WRONG_VALUE(1292, "22007", "Truncated incorrect %s value: '%s'"),
  WRONG_TEMPORAL_VALUE(1292, "22007", "Incorrect %s value: '%s'"),
  WRONG_TEMPORAL_FOR_COLUMN(1292, "22007", "Incorrect %s value: '%s' for column '%s' at row %s"),
  INVALID_ON_UPDATE(1294, "HY000", "Invalid ON UPDATE clause for '%s' column"),
  NOT_PREPARABLE(
      1295, "HY000", "This command is not supported in the prepared statement protocol yet"),
  UNKNOWN_TIME_ZONE(1298, "HY000", "Unknown or incorrect time zone: '%s'"),
  INVALID_CHARACTER_STRING(1300, "HY000", "Invalid %s character string: '%s'"),
  RESULT_TOO_LARGE(
      1301, "HY000", "Result of %s() was larger than max_allowed_packet (%s) - truncated"),
  CONFLICTING_DECLARATIONS(1302, "HY000", "Conflicting declarations: '%s' and '%s'"),
  NESTED_PROGRAM_CREATION(1303, "2F003", "Can't create a %s from within another stored routine"),
  ROUTINE_EXISTS(1304, "42000", "%s %s already exists"),
  DOES_NOT_EXIST(1305, "42000", "%s %s does not exist"),
  NO_MATCHING_LABEL(1308, "42000", "%s with no matching label: %s"),
  LABEL_REDEFINED(1309, "42000", "Redefining label %s"),
  END_LABEL_MISMATCH(1310, "42000", "End-label %s without match"),
  RESULTS_NOT_WANTED(1312, "0A000", "PROCEDURE %s can't return a result set in the given context"),
  MISPLACED_RETURN(1313, "42000", "RETURN is only allowed in a FUNCTION"),
  NOT_ALLOWED_IN_PROGRAM(1314, "0A000", "%s is not allowed in stored procedures"),
  QUERY_INTERRUPTED(1317, "70100", "Query execution was interrupted"),
  WRONG_ARGUMENT_COUNT(
      1318, "42000", "Incorrect number of arguments for %s %s; expected %s, got %s"),
  UNDEFINED_CONDITION(1319, "42000", "Undefined CONDITION: %s"),
  NO_RETURN(1320, "42000", "No RETURN found in FUNCTION %s"),
  ENDED_WITHOUT_RETURN(1321, "2F005", "FUNCTION %s ended without RETURN"),
  CURSOR_WITH_INTO(1323, "42000", "Cursor SELECT must not have INTO"),
  UNDEFINED_CURSOR(1324, "42000", "Undefined CURSOR: %s"),
  CURSOR_ALREADY_OPEN(1325, "24000", "Cursor is already open"),
  CURSOR_NOT_OPEN(1326, "24000", "Cursor is not open"),
  UNDECLARED_VARIABLE(1327, "42000", "Undeclared variable: %s"),
  WRONG_FETCH_COUNT(1328, "HY000", "Incorrect number of FETCH variables"),
  NO_DATA(1329, "02000", "No data - zero rows fetched, selected, or processed"),
  DUPLICATE_PARAMETER(1330, "42000", "Duplicate parameter: %s"),
  DUPLICATE_VARIABLE(1331, "42000", "Duplicate variable: %s"),
  DUPLICATE_CONDITION(1332, "42000", "Duplicate condition: %s"),
  DUPLICATE_CURSOR(1333, "42000", "Duplicate cursor: %s"),
  NOT_ALLOWED_IN_FUNCTION(1336, "0A000", "%s is not allowed in stored function or trigger"),
  VARIABLE_AFTER_CURSOR(
      1337, "42000", "Variable or condition declaration after cursor or handler declaration"),
  CURSOR_AFTER_HANDLER(1338, "42000", "Cursor declaration after handler declaration"),
  CASE_NOT_FOUND(1339, "20000", "Case not found for CASE statement"),
  VIEW_NOT_EXPLAINED(
      1345, "HY000", "EXPLAIN/SHOW can not be issued; lacking privileges for underlying table"),
  WRONG_OBJECT(1347, "HY000", "'%s.%s' is not %s"),
  COLUMN_NOT_UPDATABLE(1348, "HY000", "Column '%s' is not updatable"),
  VIEW_SELECT_CLAUSE(1350, "HY000", "View's SELECT contains a '%s' clause"),
  VIEW_SELECT_VARIABLE(1351, "HY000", "View's SELECT contains a variable or parameter"),
  VIEW_READS_TEMPORARY_TABLE(1352, "HY000", "View's SELECT refers to a temporary table '%s'"),
  VIEW_WRONG_LIST(
      1353,
      "HY000",
      "In definition of view, derived table or common table expression, SELECT list and column names list have different column counts"),
  VIEW_INVALID(
      1356,
      "HY000",
      "View '%s.%s' references invalid table(s) or column(s) or function(s) or definer/invoker of view lack rights to use them"),
  NESTED_ROUTINE_CHANGE(
      1357, "HY000", "Can't drop or alter a %s from within another stored routine"),
  TRIGGER_EXISTS(1359, "HY000", "Trigger already exists"),
  NO_SUCH_TRIGGER(1360, "HY000", "Trigger does not exist"),
  TRIGGER_ON_TEMPORARY_TABLE(1361, "HY000", "Trigger's '%s' is view or temporary table"),
  TRIGGER_ROW_READ_ONLY(1362, "HY000", "Updating of %s row is not allowed in %strigger"),
  NO_SUCH_TRIGGER_ROW(1363, "HY000", "There is no %s row in on %s trigger"),
  NO_DEFAULT_FOR_FIELD(1364, "HY000", "Field '%s' doesn't have a default value"),
  DIVISION_BY_ZERO(1365, "22012", "Division by 0"),
  WRONG_VALUE_FOR_COLUMN(1366, "HY000", "Incorrect %s value: '%s' for column '%s' at row %s"),
  ILLEGAL_VALUE_FOR_TYPE(1367, "22007", "Illegal %s '%s' value found during parsing"),
  VIEW_CHECK_ON_NON_UPDATABLE(1368, "HY000", "CHECK OPTION on non-updatable view '%s.%s'"),
  VIEW_CHECK_FAILED(1369, "HY000", "CHECK OPTION failed '%s.%s'"),
  ROUTINE_ACCESS_DENIED(1370, "42000", "%s command denied to user '%s'@'%s' for routine '%s'"),
  TOO_MANY_PLACEHOLDERS(1390, "HY000", "Prepared statement contains too many placeholders"),
  KEY_PART_ZERO(1391, "HY000", "Key part '%s' length cannot be 0"),
  JOIN_VIEW_WRITES_TWO_TABLES(
      1393, "HY000", "Can not modify more than one base table through a join view '%s.%s'"),
  JOIN_VIEW_NEEDS_COLUMNS(
      1394, "HY000", "Can not insert into join view '%s.%s' without fields list"),
  DELETE_FROM_JOIN_VIEW(1395, "HY000", "Can not delete from join view '%s.%s'"),
  ACCOUNT_OPERATION_FAILED(1396, "HY000", "Operation %s failed for %s"),
  NO_SUCH_ROUTINE_GRANT(
      1403, "42000", "There is no such grant defined for user '%s' on host '%s' on routine '%s'"),
  DATA_TOO_LONG(1406, "22001", "Data too long for column '%s' at row %s"),
  BAD_SQLSTATE(1407, "42000", "Bad SQLSTATE: '%s'"),
  VARIABLE_WITH_FIXED_WIDTHS(
      1409, "HY000", "Can't load value from file with fixed size rows to variable"),
  GRANT_CREATES_NO_USER(1410, "42000", "You are not allowed to create a user with GRANT"),
  WRONG_VALUE_FOR_FUNCTION(1411, "HY000", "Incorrect %s value: '%s' for function %s"),
  TABLE_DEFINITION_CHANGED(1412, "HY000", "Table definition has changed, please retry transaction"),
  DUPLICATE_HANDLER(1413, "42000", "Duplicate handler declared in the same block"),
  OUT_ARGUMENT_NOT_VARIABLE(
      1414,
      "42000",
      "OUT or INOUT argument %s for routine %s is not a variable or NEW pseudo-variable in BEFORE trigger"),
  RESULTS_FROM_FUNCTION(1415, "0A000", "Not allowed to return a result set from a %s"),
  NOT_A_GEOMETRY(
      1416, "22003", "Cannot get geometry object from data you send to the GEOMETRY field"),
  NO_OPEN_CURSOR(1421, "HY000", "The statement (%s) has no open cursor."),
  COMMIT_IN_FUNCTION(
      1422, "HY000", "Explicit or implicit commit is not allowed in stored function or trigger."),
  NO_DEFAULT_FOR_VIEW_FIELD(
      1423, "HY000", "Field of view '%s.%s' underlying table doesn't have a default value"),
  RECURSIVE_FUNCTION(1424, "HY000", "Recursive stored functions and triggers are not allowed."),
  TOO_BIG_SCALE(1425, "42000", "Too big scale %s specified for column '%s'. Maximum is %s."),
  TOO_BIG_PRECISION(1426, "42000", "Too-big precision %s specified for '%s'. Maximum is %s."),
  SCALE_ABOVE_PRECISION(
      1427, "42000", "For float(M,D), double(M,D) or decimal(M,D), M must be >= D (column '%s')."),
  TRIGGER_IN_WRONG_DATABASE(1435, "HY000", "Trigger in wrong schema"),
  STACK_OVERRUN(1436, "HY000", "Thread stack overrun: the statement is too deeply nested"),
  ROUTINE_TOO_LONG(1437, "42000", "Routine body for '%s' is too long"),
  TOO_BIG_DISPLAY_WIDTH(1439, "42000", "Display width out of range for column '%s' (max = %s)"),
  DATETIME_OVERFLOW(1441, "22008", "Datetime function: %s field overflow"),
  TABLE_USED_BY_CALLER(
      1442,
      "HY000",
      "Can't update table '%s' in stored function/trigger because it is already used by statement which invoked this stored function/trigger."),
  VIEW_PREVENTS_UPDATE(
      1443, "HY000", "The definition of table '%s' prevents operation %s on table '%s'."),
  RECURSIVE_PREPARED_STATEMENT(
      1444,
      "HY000",
      "The prepared statement contains a stored routine call that refers to that same statement. It's not allowed to execute a prepared statement in such a recursive manner"),
  AUTOCOMMIT_IN_FUNCTION(
      1445, "HY000", "Not allowed to set autocommit from a stored function or trigger"),
  NO_SUCH_DEFINER(1449, "HY000", "The user specified as a definer ('%s'@'%s') does not exist"),
  VIEW_CHANGES_DATABASE(1450, "HY000", "Changing schema from '%s' to '%s' is not allowed."),
  ROW_IS_REFERENCED(
      1451, "23000", "Cannot delete or update a parent row: a foreign key constraint fails (%s)"),
  NO_REFERENCED_ROW(
      1452, "23000", "Cannot add or update a child row: a foreign key constraint fails (%s)"),
  RECURSION_LIMIT(
      1456,
      "HY000",
      "Recursive limit %s (as set by the max_sp_recursion_depth variable) was exceeded for routine %s"),
  WRONG_ROUTINE_NAME(1458, "42000", "Incorrect routine name '%s'"),
  TOO_MANY_PREPARED_STATEMENTS(
      1461,
      "42000",
      "Can't create more than max_prepared_stmt_count statements (current value: %s)"),
  VIEW_RECURSIVE(1462, "HY000", "`%s`.`%s` contains view recursion"),
  TRIGGER_ON_SYSTEM_TABLE(1465, "HY000", "Triggers can not be created on system tables"),
  AUTO_INCREMENT_EXHAUSTED(
      1467, "HY000", "Failed to read auto-increment value from storage engine"),
  STRING_TOO_LONG(1470, "HY000", "String '%s' is too long for %s (should be no longer than %s)"),
  NON_INSERTABLE_TABLE(1471, "HY000", "The target table %s of the %s is not insertable-into"),
  NESTING_TOO_DEEP(1473, "HY000", "Too high level of nesting; the limit is %s"),
  AMBIGUOUS_FIELD_TERMINATOR(
      1475,
      "HY000",
      "First character of the FIELDS TERMINATED string is ambiguous; please use non-optional and non-empty FIELDS ENCLOSED BY"),
  PARTITION_NEEDS_VALUES(
      1479,
      "HY000",
      "Syntax error: %s PARTITIONING requires definition of VALUES %s for each partition"),
  PARTITION_WRONG_VALUES(
      1480, "HY000", "Only %s PARTITIONING can use VALUES %s in partition definition"),
  MAXVALUE_NOT_LAST(1481, "HY000", "MAXVALUE can only be used in last partition definition"),
  PARTITION_FUNCTION_UNSTABLE(
      1486,
      "HY000",
      "Constant, random or timezone-dependent expressions in (sub)partitioning function are not allowed"),
  PARTITION_COLUMN_MISSING(
      1488, "HY000", "Field in list of fields for partition function not found in table"),
  PARTITION_FUNCTION_TYPE(1491, "HY000", "The PARTITION function returns the wrong type"),
  PARTITIONS_NOT_DEFINED(1492, "HY000", "For %s partitions each partition must be defined"),
  RANGE_NOT_INCREASING(
      1493, "HY000", "VALUES LESS THAN value must be strictly increasing for each partition"),
  LIST_VALUE_REPEATED(1495, "HY000", "Multiple definition of same constant in list partitioning"),
  TOO_MANY_PARTITIONS(1499, "HY000", "Too many partitions (including subpartitions) were defined"),
  BLOB_IN_PARTITION_FUNCTION(1502, "HY000", "A BLOB field is not allowed in partition function"),
  UNIQUE_KEY_LACKS_PARTITION_COLUMN(
      1503,
      "HY000",
      "A %s must include all columns in the table's partitioning function (prefixed columns are not considered)."),
  NO_PARTITIONS(1504, "HY000", "Number of partitions = 0 is not an allowed value"),
  TABLE_NOT_PARTITIONED(
      1505, "HY000", "Partition management on a not partitioned table is not possible"),
  FOREIGN_KEY_ON_PARTITIONED(
      1506, "HY000", "Foreign keys are not yet supported in conjunction with partitioning"),
  WRONG_PARTITION_LIST(1507, "HY000", "Error in list of partitions to %s"),
  DROP_LAST_PARTITION(1508, "HY000", "Cannot remove all partitions, use DROP TABLE instead"),
  COALESCE_ONLY_HASH(1509, "HY000", "COALESCE PARTITION can only be used on HASH/KEY partitions"),
  REORGANIZE_CHANGES_COUNT(
      1510,
      "HY000",
      "REORGANIZE PARTITION can only be used to reorganize partitions not to change their numbers"),
  REORGANIZE_WITHOUT_NAMES(
      1511,
      "HY000",
      "REORGANIZE PARTITION without parameters can only be used on auto-partitioned tables using HASH PARTITIONs"),
  DROP_ONLY_RANGE_OR_LIST(
      1512, "HY000", "DROP PARTITION can only be used on RANGE/LIST partitions"),
  NO_PARTITION_ADDED(1514, "HY000", "At least one partition must be added"),
  NO_PARTITION_COALESCED(1515, "HY000", "At least one partition must be coalesced"),
  DUPLICATE_PARTITION_NAME(1517, "HY000", "Duplicate partition name %s"),
  REORGANIZE_NOT_CONSECUTIVE(
      1519, "HY000", "When reorganizing a set of partitions they must be in consecutive order"),
  REORGANIZE_CHANGES_RANGE(
      1520,
      "HY000",
      "Reorganize of range partitions cannot change total ranges except for last partition where it can extend the range"),
  PLUGIN_NOT_LOADED(1524, "HY000", "Plugin '%s' is not loaded"),
  WRONG_VALUE(1525, "HY000", "Incorrect %s value: '%s'"),
  NO_PARTITION_FOR_VALUE(1526, "HY000", "Table has no partition for value %s"),
  EVENT_EXISTS(1537, "HY000", "Event '%s' already exists"),
  NO_SUCH_EVENT(1539, "HY000", "Unknown event '%s'"),
  WRONG_EVENT_INTERVAL(1542, "HY000", "INTERVAL is either not positive or too big"),
  EVENT_ENDS_BEFORE_START(1543, "HY000", "ENDS is either invalid or before STARTS"),
  PAST_EVENT_DISABLED(
      1544, "HY000", "Event execution time is in the past. Event has been disabled"),
  SAME_EVENT_NAME(1551, "HY000", "Same old and new event name"),
  INDEX_NEEDED_BY_FOREIGN_KEY(
      1553, "HY000", "Cannot drop index '%s': needed in a foreign key constraint"),
  PARTITIONED_TEMPORARY_TABLE(1562, "HY000", "Cannot create temporary table with partitions"),
  PARTITION_VALUE_OUT_OF_DOMAIN(
      1563, "HY000", "Partition constant is out of partition function domain"),
  PARTITION_FUNCTION_NOT_ALLOWED(1564, "HY000", "This partition function is not allowed"),
  NULL_IN_LESS_THAN(1566, "HY000", "Not allowed to use NULL value in VALUES LESS THAN"),
  WRONG_PARTITION_NAME(1567, "HY000", "Incorrect partition name"),
  TRANSACTION_IN_PROGRESS(
      1568,
      "25001",
      "Transaction characteristics can't be changed while a transaction is in progress"),
  NESTED_EVENT(
      1576, "HY000", "Recursion of EVENT DDL statements is forbidden when body is present"),
  WRONG_PARAMETER_COUNT(
      1582, "42000", "Incorrect parameter count in the call to native function '%s'"),
  WRONG_NATIVE_PARAMETERS(
      1583, "42000", "Incorrect parameters in the call to native function '%s'"),
  NAME_OF_NATIVE_FUNCTION(
      1585, "HY000", "This function '%s' has the same name as a native function"),
  PAST_EVENT_DROPPED(
      1588,
      "HY000",
      "Event execution time is in the past and ON COMPLETION NOT PRESERVE is set. The event was dropped immediately after creation."),
  PAST_EVENT_UNCHANGED(
      1589,
      "HY000",
      "Event execution time is in the past and ON COMPLETION NOT PRESERVE is set. The event was not changed. Specify a time in the future."),
  OPTION_IGNORED(1618, "HY000", "<%s> option ignored"),
  SESSION_VALUE_READ_ONLY(
      1621, "HY000", "SESSION variable '%s' is read-only. Use SET GLOBAL to assign the value"),
  TABLE_COMMENT_TOO_LONG(1628, "HY000", "Comment for table '%s' is too long (max = %s)"),
  COLUMN_COMMENT_TOO_LONG(1629, "HY000", "Comment for field '%s' is too long (max = %s)"),
  DUPLICATE_CONDITION_ITEM(1641, "42000", "Duplicate condition information item '%s'"),
  SIGNALLED_WARNING(1642, "01000", "Unhandled user-defined warning condition"),
  SIGNALLED_NOT_FOUND(1643, "02000", "Unhandled user-defined not found condition"),
  SIGNALLED_EXCEPTION(1644, "HY000", "Unhandled user-defined exception condition"),
  RESIGNAL_WITHOUT_HANDLER(1645, "0K000", "RESIGNAL when handler not active"),
  SIGNAL_OF_ERROR_NUMBER(
      1646, "HY000", "SIGNAL/RESIGNAL can only use a CONDITION defined with SQLSTATE"),
  CONDITION_ITEM_TRUNCATED(1647, "HY000", "Data truncated for condition item '%s'"),
  CONDITION_ITEM_TOO_LONG(1648, "HY000", "Data too long for condition item '%s'"),
  UNKNOWN_LOCALE(1649, "HY000", "Unknown locale: '%s'"),
  DUPLICATE_PARTITION_COLUMN(1652, "HY000", "Duplicate partition field name '%s'"),
  PARTITION_VALUE_COUNT(1653, "HY000", "Inconsistency in usage of column lists for partitioning"),
  PARTITION_VALUE_TYPE(1654, "HY000", "Partition column values of incorrect type"),
  TOO_MANY_PARTITION_COLUMNS(1655, "HY000", "Too many fields in 'list of partition fields'"),
  TOO_MANY_RANGE_VALUES(
      1657, "HY000", "Cannot have more than one value for this type of RANGE partitioning"),
  PARTITION_COLUMN_TYPE(
      1659, "HY000", "Field '%s' is of a not allowed type for this type of partitioning"),
  PARTITION_COLUMNS_TOO_LONG(
      1660, "HY000", "The total length of the partitioning fields is too large"),
  SPATIAL_KEY_NOT_GEOMETRY(
      1687, "42000", "A SPATIAL index may only contain a geometrical type column"),
  INDEX_COMMENT_TOO_LONG(1688, "HY000", "Comment for index '%s' is too long (max = %s)"),
  DATA_OUT_OF_RANGE(1690, "22003", "%s value is out of range in '%s'"),
  PARTITION_VALUE_NOT_INTEGER(1697, "HY000", "VALUES value for partition '%s' must have type INT"),
  TRUNCATE_OF_PARENT(
      1701, "42000", "Cannot truncate a table referenced in a foreign key constraint (%s)"),
  KEY_UPDATED_TWICE(
      1706,
      "HY000",
      "Primary key/partition key update is not allowed since the table is updated both as '%s' and '%s'."),
  UNKNOWN_PARTITION(1735, "HY000", "Unknown partition '%s' in table '%s'"),
  WRITE_WHILE_CREATING(1746, "HY000", "Can't update table '%s' while '%s' is being created."),
  PARTITION_CLAUSE_WITHOUT_PARTITIONS(
      1747, "HY000", "PARTITION () clause on non partitioned table"),
  ROW_OUTSIDE_PARTITIONS(1748, "HY000", "Found a row not matching the given partition set"),
  INVALID_CONDITION_NUMBER(1758, "35000", "Invalid condition number"),
  CASCADED_DUPLICATE(
      1761,
      "23000",
      "Foreign key constraint for table '%s', record '%s' would lead to a duplicate entry in table '%s', key '%s'"),
  READ_ONLY_TRANSACTION(1792, "25006", "Cannot execute statement in a READ ONLY transaction."),
  PARTITION_COMMENT_TOO_LONG(
      1793, "HY000", "Comment for table partition '%s' is too long (max = %s)"),
  FULL_TEXT_ON_TEMPORARY_TABLE(
      1796, "HY000", "Cannot create FULLTEXT index on temporary InnoDB table"),
  UNKNOWN_ALTER_ALGORITHM(1800, "HY000", "Unknown ALGORITHM '%s'"),
  UNKNOWN_ALTER_LOCK(1801, "HY000", "Unknown LOCK type '%s'"),
  INVALID_YEAR_LENGTH(1818, "HY000", "Supports only YEAR or YEAR(4) column."),
  CANNOT_OPEN_PARENT(1824, "HY000", "Failed to open the referenced table '%s'"),
  DUPLICATE_FOREIGN_KEY_NAME(1826, "HY000", "Duplicate foreign key constraint name '%s'"),
  PASSWORD_FORMAT(1827, "HY000", "The password hash doesn't have the expected format."),
  COLUMN_NEEDED_BY_FOREIGN_KEY(
      1828, "HY000", "Cannot drop column '%s': needed in a foreign key constraint '%s'"),
  COLUMN_NEEDED_BY_CHILD(
      1829,
      "HY000",
      "Cannot drop column '%s': needed in a foreign key constraint '%s' of table '%s'"),
  SET_NULL_ON_NOT_NULL(
      1830,
      "HY000",
      "Column '%s' cannot be NOT NULL: needed in a foreign key constraint '%s' SET NULL"),
  CHILD_COLUMN_CANNOT_CHANGE(
      1832, "HY000", "Cannot change column '%s': used in a foreign key constraint '%s'"),
  PARENT_COLUMN_CANNOT_CHANGE(
      1833,
      "HY000",
      "Cannot change column '%s': used in a foreign key constraint '%s' of table '%s'"),
  MALFORMED_PACKET(1835, "HY000", "Malformed communication packet."),
  ALTER_OPTION_NOT_SUPPORTED(1845, "0A000", "%s is not supported for this operation. Try %s."),
  ALTER_OPTION_NOT_SUPPORTED_BECAUSE(1846, "0A000", "%s is not supported. Reason: %s. Try %s."),
  SHORT_INITIALIZATION_VECTOR(
      1882,
      "HY000",
      "The initialization vector supplied to %s is too short. Must be at least %s bytes long"),
  STACKED_WITHOUT_HANDLER(3004, "0Z002", "GET STACKED DIAGNOSTICS when handler not active"),
  CASCADE_TOO_DEEP(3008, "HY000", "Foreign key cascade delete/update exceeds max depth of %s."),
  NO_REFERENCED_TRIGGER(
      3011,
      "HY000",
      "Referenced trigger '%s' for the given action time and event type does not exist."),
  INVALID_FIELD_SIZE(3013, "HY000", "Invalid size for column '%s'."),
  INVALID_LOGARITHM(3020, "2201E", "Invalid argument for logarithm"),
  QUERY_TIMEOUT(
      3024, "HY000", "Query execution was interrupted, maximum statement execution time exceeded"),
  AGGREGATE_ORDER_FOR_UNION(
      3028,
      "HY000",
      "Expression #%s of ORDER BY contains aggregate function and applies to a UNION, EXCEPT or INTERSECT"),
  AGGREGATE_ORDER_WITHOUT_GROUPS(
      3029,
      "HY000",
      "Expression #%s of ORDER BY contains aggregate function and applies to the result of a non-aggregated query"),
  DIFFERENT_SRIDS(
      3033,
      "HY000",
      "Binary geometry function %s given two geometries of different srids: %s and %s, which should have been identical."),
  INVALID_GIS_DATA(3037, "22023", "Invalid GIS data provided to function %s."),
  WRONG_LOCK_NAME(
      3057,
      "42000",
      "Incorrect user-level lock name '%s'. The name is empty, NULL, or can not be expressed in the current character-set."),
  NAMED_LOCK_DEADLOCK(
      3058,
      "HY000",
      "Deadlock found when trying to get user-level lock; try rolling back transaction/releasing locks and restarting lock acquisition."),
  REPLACE_OUTSIDE_VIEW(
      3059,
      "HY000",
      "REPLACE cannot be executed as it requires deleting rows that are not in the view"),
  ILLEGAL_USER_VARIABLE(3061, "42000", "User variable name '%s' is illegal"),
  WRONG_ARGUMENT_TYPE(3064, "HY000", "Incorrect type for argument %s in function %s."),
  ORDER_NOT_IN_DISTINCT_SELECT(
      3065,
      "HY000",
      "Expression #%s of ORDER BY clause is not in SELECT list, references column '%s' which is not in SELECT list; this is incompatible with DISTINCT"),
  AGGREGATE_NOT_IN_DISTINCT_SELECT(
      3066,
      "HY000",
      "Expression #%d of ORDER BY clause is not in SELECT list, contains aggregate function; this is incompatible with DISTINCT"),
  GEOJSON_MISSING_MEMBER(
      3070,
      "HY000",
      "Invalid GeoJSON data provided to function st_geomfromgeojson: Missing required member '%s'"),
  GEOJSON_WRONG_TYPE(
      3071,
      "HY000",
      "Invalid GeoJSON data provided to function st_geomfromgeojson: Member '%s' must be of type '%s'"),
  INVALID_GEOJSON(3072, "HY000", "Invalid GeoJSON data provided to function st_geomfromgeojson"),
  GEOJSON_DIMENSIONS(
      3073,
      "HY000",
      "Unsupported number of coordinate dimensions in function st_geomfromgeojson: Found %s, expected 2"),
  GENERATED_FUNCTION_NOT_ALLOWED(
      3102, "HY000", "Expression of generated column '%s' contains a disallowed function."),
  FOREIGN_KEY_ACTION_ON_GENERATED(
      3104, "HY000", "Cannot define foreign key with %s clause on a generated column."),
  VALUE_FOR_GENERATED_COLUMN(
      3105, "HY000", "The value specified for generated column '%s' in table '%s' is not allowed."),
  UNSUPPORTED_FOR_GENERATED(3106, "HY000", "'%s' is not supported for generated columns."),
  GENERATED_READS_LATER_COLUMN(
      3107, "HY000", "Generated column can refer only to generated columns defined prior to it."),
  COLUMN_NEEDED_BY_GENERATED(3108, "HY000", "Column '%s' has a generated column dependency."),
  GENERATED_READS_AUTO_INCREMENT(
      3109, "HY000", "Generated column '%s' cannot refer to auto-increment column."),
  ACCOUNT_LOCKED(3118, "HY000", "Access denied for user '%s'@'%s'. Account is locked."),
  INVALID_JSON_TEXT(
      3140, "22032", "Invalid JSON text: \"%s\" at position %s in value for column '%s'."),
  INVALID_JSON_ARGUMENT(
      3141, "22032", "Invalid JSON text in argument %s to function %s: \"%s\" at position %s."),
  INVALID_JSON_PATH(
      3143, "42000", "Invalid JSON path expression. The error is around character position %s."),
  INVALID_JSON_CHARACTER_SET(
      3144, "22032", "Cannot create a JSON value from a string with CHARACTER SET '%s'."),
  INVALID_TYPE_FOR_JSON(
      3146,
      "22032",
      "Invalid data type for JSON data in argument %s to function %s; a JSON string or JSON type is required."),
  JSON_PATH_WILDCARD(
      3149,
      "42000",
      "In this situation, path expressions may not contain the * and ** tokens or an array range."),
  JSON_KEY_TOO_LONG(3151, "22032", "The JSON object contains a key name that is too long."),
  JSON_USED_AS_KEY(
      3152,
      "42000",
      "JSON column '%s' supports indexing only via generated columns on a specified JSON path."),
  JSON_VACUOUS_PATH(3153, "42000", "The path expression '$' is not allowed in this context."),
  JSON_ONE_OR_ALL(
      3154, "42000", "The oneOrAll argument to %s may take these values: 'one' or 'all'."),
  INVALID_JSON_CAST(3156, "22018", "Invalid JSON value for CAST to %s from column %s at row %s"),
  JSON_TOO_DEEP(3157, "22032", "The JSON document exceeds the maximum depth."),
  JSON_NULL_KEY(3158, "22032", "JSON documents may not contain NULL member names."),
  SECURE_TRANSPORT_REQUIRED(
      3159,
      "HY000",
      "Connections using insecure transport are prohibited while --require_secure_transport=ON."),
  ACCOUNT_MISSING(3162, "HY000", "Authorization ID %s does not exist."),
  ACCOUNT_EXISTS(3163, "HY000", "Authorization ID %s already exists."),
  JSON_PATH_NOT_TO_CELL(3165, "42000", "A path expression is not a path to a cell in an array."),
  NO_SUCH_DATABASE(3503, "42Y07", "Database '%s' doesn't exist"),
  TOO_BIG_ENUM(3504, "HY000", "Too many enumeration values for column %s."),
  TOO_LONG_MEMBER(3505, "HY000", "Too long enumeration/set value for column %s."),
  BITWISE_OPERANDS_SIZE(
      3513, "HY000", "Binary operands of bitwise operators must be of equal length"),
  BITWISE_AGGREGATE_SIZE(
      3514,
      "HY000",
      "Aggregate bitwise functions cannot accept arguments longer than 511 bytes; consider using the SUBSTRING() function"),
  UNEXPECTED_GEOMETRY(3516, "22S01", "%s value is a geometry of unexpected type %s in %s."),
  INVISIBLE_PRIMARY_KEY(3522, "HY000", "A primary key index cannot be invisible"),
  UNKNOWN_ACCOUNT(3523, "HY000", "Unknown authorization ID %s"),
  ROLE_NOT_GRANTED(3530, "HY000", "%s is not granted to %s"),
  ROLE_RENAMED(3532, "HY000", "Renaming of a role identifier is forbidden"),
  UNKNOWN_SRID(3548, "SR001", "There's no spatial reference system with SRID %s."),
  INVALID_OPTION_KEY(3558, "22023", "Invalid option key '%s' in function %s."),
  INVALID_OPTION_VALUE(3559, "22023", "Invalid value '%s' for option '%s' in function '%s'."),
  UNRESOLVED_TABLE_LOCK(3568, "HY000", "Unresolved table name `%s` in locking clause."),
  DUPLICATE_TABLE_LOCK(3569, "HY000", "Table %s appears in multiple locking clauses."),
  LOCK_NOWAIT(
      3572,
      "HY000",
      "Statement aborted because lock(s) could not be acquired immediately and NOWAIT is set."),
  RECURSION_WITHOUT_UNION(
      3573, "HY000", "Recursive Common Table Expression '%s' should contain a UNION"),
  RECURSION_WITHOUT_ANCHOR(
      3574,
      "HY000",
      "Recursive Common Table Expression '%s' should have one or more non-recursive query blocks followed by one or more recursive ones"),
  RECURSION_WITH_AGGREGATION(
      3575,
      "HY000",
      "Recursive Common Table Expression '%s' can contain neither aggregation nor window functions in recursive query block"),
  RECURSION_JOIN_ORDER(
      3576,
      "HY000",
      "In recursive query block of Recursive Common Table Expression '%s', the recursive table must neither be in the right argument of a LEFT JOIN, nor be forced to be non-first with join order hints"),
  RECURSION_REFERENCE(
      3577,
      "HY000",
      "In recursive query block of Recursive Common Table Expression '%s', the recursive table must be referenced only once, and not in any subquery"),
  WINDOW_NOT_DEFINED(3579, "HY000", "Window name '%s' is not defined."),
  WINDOW_CIRCULARITY(3580, "HY000", "There is a circularity in the window dependency graph."),
  WINDOW_CHILD_PARTITIONING(
      3581, "HY000", "A window which depends on another cannot define partitioning."),
  WINDOW_INHERITS_FRAME(
      3582,
      "HY000",
      "Window '%s' has a frame definition, so cannot be referenced by another window."),
  WINDOW_REDEFINES_ORDER(
      3583, "HY000", "Window '%s' cannot inherit '%s' since both contain an ORDER BY clause."),
  WINDOW_FRAME_START(3584, "HY000", "Window '%s': frame start cannot be UNBOUNDED FOLLOWING."),
  WINDOW_FRAME_END(3585, "HY000", "Window '%s': frame end cannot be UNBOUNDED PRECEDING."),
  WINDOW_FRAME_ILLEGAL(
      3586, "HY000", "Window '%s': frame start or end is negative, NULL or of non-integral type"),
  WINDOW_RANGE_ORDER_TYPE(
      3587,
      "HY000",
      "Window '%s' with RANGE N PRECEDING/FOLLOWING frame requires exactly one ORDER BY expression, of numeric or temporal type"),
  WINDOW_RANGE_NEEDS_INTERVAL(
      3588,
      "HY000",
      "Window '%s' with RANGE frame has ORDER BY expression of datetime type. Only INTERVAL bound value allowed."),
  WINDOW_RANGE_NEEDS_NUMBER(
      3589,
      "HY000",
      "Window '%s' with RANGE frame has ORDER BY expression of numeric type, INTERVAL bound value not allowed."),
  WINDOW_BOUND_NOT_CONSTANT(3590, "HY000", "Window '%s' has a non-constant frame bound."),
  WINDOW_DEFINED_TWICE(3591, "HY000", "Window '%s' is defined twice."),
  WINDOW_ORDER_BY_POSITION(
      3592,
      "HY000",
      "Window '%s': ORDER BY or PARTITION BY uses legacy position indication which is not supported, use expression."),
  WINDOW_FUNCTION_MISPLACED(
      3593, "HY000", "You cannot use the window function '%s' in this context.'"),
  WINDOW_ALIAS_MISPLACED(
      3594,
      "HY000",
      "You cannot use the alias '%s' of an expression containing a window function in this context.'"),
  WINDOW_NESTED(
      3595, "HY000", "You cannot nest a window function in the specification of window '%s'."),
  WINDOW_ROWS_INTERVAL(3596, "HY000", "Window '%s': INTERVAL can only be used with RANGE frames."),
  FIELD_NOT_IN_GROUPING(3602, "HY000", "Argument #%s of GROUPING function is not in GROUP BY"),
  NOT_PERSISTED(3615, "HY000", "Variable %s does not exist in persisted config file"),
  LONGITUDE_OUT_OF_RANGE(
      3616,
      "22S02",
      "Longitude %f is out of range in function %s. It must be within (-180.000000, 180.000000]."),
  LATITUDE_OUT_OF_RANGE(
      3617,
      "22S03",
      "Latitude %f is out of range in function %s. It must be within [-90.000000, 90.000000]."),
  NOT_FOR_GEOGRAPHIC_SYSTEMS(
      3618,
      "22S00",
      "%s(%s, %s) has not been implemented for geographic spatial reference systems."),
  ILLEGAL_PRIVILEGE_LEVEL(3619, "HY000", "Illegal privilege level specified for %s"),
  RECURSION_TOO_DEEP(
      3636,
      "HY000",
      "Recursive query aborted after %s iterations. Try increasing @@cte_max_recursion_depth to a larger value."),
  WRONG_SRID_FOR_COLUMN(
      3643,
      "HY000",
      "The SRID of the geometry does not match the SRID of the column '%s'. The SRID of the geometry is %s, but the SRID of the column is %s. Consider changing the SRID of the geometry or the SRID property of the column."),
  SRID_CHANGED_UNDER_INDEX(
      3644,
      "HY000",
      "The SRID specification on the column '%s' cannot be changed because there is a spatial index on the column. Please remove the spatial index before altering the SRID specification."),
  JSON_COLUMN_MISSING(3665, "22035", "Missing value for JSON_TABLE column '%s'"),
  JSON_COLUMN_NOT_SCALAR(
      3666, "2203F", "Can't store an array or an object in the scalar JSON_TABLE column '%s'"),
  TABLE_FUNCTION_WITHOUT_ALIAS(3667, "42000", "Every table function must have an alias"),
  JSON_COLUMN_OUT_OF_RANGE(3669, "22003", "Value is out of range for JSON_TABLE's column '%s'"),
  TOO_MANY_NESTED_PATHS(
      3670, "HY000", "More than supported %s NESTED PATHs were found in JSON_TABLE '%s'"),
  REGEXP_ILLEGAL_ARGUMENT(3685, "HY000", "Illegal argument to a regular expression."),
  REGEXP_INDEX_OUT_OF_BOUNDS(3686, "HY000", "Index out of bounds in regular expression search."),
  REGEXP_SYNTAX(3688, "HY000", "Syntax error in regular expression."),
  REGEXP_BAD_ESCAPE(3689, "HY000", "Unrecognized escape sequence in regular expression."),
  REGEXP_UNIMPLEMENTED(
      3690, "HY000", "The regular expression contains a feature that is not implemented."),
  REGEXP_MISMATCHED_PARENTHESIS(3691, "HY000", "Mismatched parenthesis in regular expression."),
  REGEXP_BAD_INTERVAL(3692, "HY000", "Incorrect description of a {min,max} interval."),
  REGEXP_MAX_BELOW_MIN(
      3693, "HY000", "The maximum is less than the minimum in a {min,max} interval."),
  REGEXP_INVALID_BACK_REFERENCE(3694, "HY000", "Invalid back-reference in regular expression."),
  REGEXP_LOOK_BEHIND_LIMIT(
      3695, "HY000", "The look-behind assertion exceeds the limit in regular expression."),
  REGEXP_MISSING_BRACKET(
      3696, "HY000", "The regular expression contains an unclosed bracket expression."),
  REGEXP_INVALID_RANGE(
      3697,
      "HY000",
      "The regular expression contains an [x-y] character range where x comes after y."),
  REGEXP_STACK_OVERFLOW(3698, "HY000", "Overflow in the regular expression backtrack stack."),
  REGEXP_TIME_OUT(3699, "HY000", "Timeout exceeded in regular expression match."),
  REGEXP_PATTERN_TOO_BIG(
      3700, "HY000", "The regular expression pattern exceeds limits on size or complexity."),
  NOT_FOR_CARTESIAN_SYSTEMS(
      3704,
      "22S00",
      "%s(%s, %s) has not been implemented for Cartesian spatial reference systems."),
  NOT_FOR_PROJECTED_SYSTEMS(
      3705,
      "22S00",
      "%s(%s, %s) has not been implemented for projected spatial reference systems."),
  RADIUS_NOT_POSITIVE(
      3706, "22003", "Invalid radius provided to function %s: Radius must be greater than zero."),
  SYSTEM_NOT_GEOGRAPHIC(
      3726,
      "22S00",
      "Function %s is only defined for geographic spatial reference systems, but one of its arguments is in SRID %s, which is not geographic."),
  SPATIAL_KEY_UNIQUE(3728, "HY000", "Spatial indexes can't be primary or unique indexes."),
  DROP_OF_PARENT(
      3730,
      "HY000",
      "Cannot drop table '%s' referenced by a foreign key constraint '%s' on table '%s'."),
  STORED_LONGITUDE_OUT_OF_RANGE(
      3731,
      "22S02",
      "A parameter of function %2$s contains a geometry with longitude %1$f, which is out of range. It must be within (-180.000000, 180.000000]."),
  STORED_LATITUDE_OUT_OF_RANGE(
      3732,
      "22S03",
      "A parameter of function %2$s contains a geometry with latitude %1$f, which is out of range. It must be within [-90.000000, 90.000000]."),
  FOREIGN_KEY_ON_VIRTUAL_COLUMN(
      3733, "HY000", "Foreign key '%s' uses virtual column '%s' which is not supported."),
  PARENT_COLUMN_MISSING(
      3734,
      "HY000",
      "Failed to add the foreign key constraint. Missing column '%s' for constraint '%s' in the referenced table '%s'"),
  INDEX_DATA_TRUNCATED(3751, "01000", "Data truncated for functional index '%s' at row %s"),
  INDEX_VALUE_OUT_OF_RANGE(
      3752, "22003", "Value is out of range for functional index '%s' at row %s"),
  INDEX_ON_JSON_EXPRESSION(
      3753,
      "42000",
      "Cannot create a functional index on a function that returns a JSON or GEOMETRY value."),
  INDEX_READS_AUTO_INCREMENT(
      3754, "HY000", "Functional index '%s' cannot refer to an auto-increment column."),
  PRIMARY_KEY_ON_EXPRESSION(3756, "HY000", "The primary key cannot be a functional index"),
  INDEX_ON_TEXT_EXPRESSION(
      3757,
      "HY000",
      "Cannot create a functional index on an expression that returns a BLOB or TEXT. Please consider using CAST."),
  INDEX_FUNCTION_NOT_ALLOWED(
      3758, "HY000", "Expression of functional index '%s' contains a disallowed function."),
  FULL_TEXT_ON_EXPRESSION(3759, "HY000", "Fulltext functional index is not supported."),
  SPATIAL_KEY_ON_EXPRESSION(3760, "HY000", "Spatial functional index is not supported."),
  EXPRESSION_NOT_INDEXABLE(
      3761, "HY000", "The used storage engine cannot index the expression '%s'."),
  INDEX_EXPRESSION_IS_COLUMN(
      3762,
      "HY000",
      "Functional index on a column is not supported. Consider using a regular index instead."),
  GENERATED_NAMED_FUNCTION_NOT_ALLOWED(
      3763, "HY000", "Expression of generated column '%s' contains a disallowed function: %s."),
  GENERATED_READS_ROW(
      3764, "HY000", "Expression of generated column '%s' cannot refer to a row value"),
  COLUMN_NEEDED_BY_DEFAULT(
      3766,
      "HY000",
      "Column '%s' of table '%s' has a default value expression dependency and cannot be dropped or renamed."),
  DEFAULT_READS_LATER_COLUMN(
      3767,
      "HY000",
      "Default value expression of column '%s' cannot refer to a column defined after it if that column is a generated column or has an expression as default value."),
  DEFAULT_READS_AUTO_INCREMENT(
      3768,
      "HY000",
      "Default value expression of column '%s' cannot refer to an auto-increment column."),
  DEFAULT_FUNCTION_NOT_ALLOWED(
      3769, "HY000", "Default value expression of column '%s' contains a disallowed function."),
  DEFAULT_NAMED_FUNCTION_NOT_ALLOWED(
      3770, "HY000", "Default value expression of column '%s' contains a disallowed function: %s."),
  DEFAULT_READS_ROW(
      3771, "HY000", "Default value expression of column '%s' cannot refer to a row value."),
  DEFAULT_READS_VARIABLE(
      3772,
      "HY000",
      "Default value expression of column '%s' cannot refer user or system variables."),
  DEFAULT_OF_EXPRESSION(
      3773, "HY000", "DEFAULT function cannot be used with default value expressions"),
  INCOMPATIBLE_FOREIGN_KEY_COLUMNS(
      3780,
      "HY000",
      "Referencing column '%s' and referenced column '%s' in foreign key constraint '%s' are incompatible."),
  INDEX_READS_ROW(
      3800, "HY000", "Expression of functional index '%s' cannot refer to a row value."),
  CHECK_NOT_BOOLEAN(
      3812, "HY000", "An expression of non-boolean type specified to a check constraint '%s'."),
  CHECK_READS_OTHER_COLUMN(3813, "HY000", "Column check constraint '%s' references other column."),
  CHECK_NAMED_FUNCTION_NOT_ALLOWED(
      3814, "HY000", "An expression of a check constraint '%s' contains disallowed function: %s."),
  CHECK_FUNCTION_NOT_ALLOWED(
      3815, "HY000", "An expression of a check constraint '%s' contains disallowed function."),
  CHECK_READS_VARIABLE(
      3816,
      "HY000",
      "An expression of a check constraint '%s' cannot refer to a user or system variable."),
  CHECK_READS_ROW(3817, "HY000", "Check constraint '%s' cannot refer to a row value."),
  CHECK_READS_AUTO_INCREMENT(
      3818, "HY000", "Check constraint '%s' cannot refer to an auto-increment column."),
  CHECK_VIOLATED(3819, "HY000", "Check constraint '%s' is violated."),
  CHECK_READS_UNKNOWN_COLUMN(
      3820, "HY000", "Check constraint '%s' refers to non-existing column '%s'."),
  CHECK_NOT_FOUND(3821, "HY000", "Check constraint '%s' is not found in the table."),
  DUPLICATE_CHECK_NAME(3822, "HY000", "Duplicate check constraint name '%s'."),
  CHECK_READS_CASCADED_COLUMN(
      3823,
      "HY000",
      "Column '%s' cannot be used in a check constraint '%s': needed in a foreign key constraint '%s' referential action."),
  COLUMN_NEEDED_BY_INDEX(
      3837,
      "HY000",
      "Column '%s' has a functional index dependency and cannot be dropped or renamed."),
  WRONG_JSON_TYPE(
      3853, "22032", "Invalid JSON type in argument %s to function %s; an %s is required."),
  CANNOT_CONVERT_STRING(3854, "HY000", "Cannot convert string '%s' from %s to %s"),
  COLUMN_NEEDED_BY_PARTITIONING(
      3855,
      "HY000",
      "Column '%s' has a partitioning function dependency and cannot be dropped or renamed."),
  REGEXP_INVALID_GROUP_NAME(3887, "HY000", "A capture group has an invalid name."),
  WRONG_CURRENT_PASSWORD(
      3891,
      "HY000",
      "Incorrect current password. Specify the correct password which has to be replaced."),
  INDEX_INVALID_JSON_VALUE(3903, "22018", "Invalid JSON value for CAST for functional index '%s'."),
  INDEX_JSON_VALUE_OUT_OF_RANGE(
      3904, "22003", "Out of range JSON value for CAST for functional index '%s'."),
  INDEX_DATA_TOO_LONG(3907, "22001", "Data too long for functional index '%s'."),
  INDEX_VALUE_NOT_SCALAR(
      3908, "HY000", "Cannot store an array or an object in a scalar key part of the index '%s'."),
  AMBIGUOUS_CONSTRAINT(
      3939,
      "HY000",
      "Table has multiple constraints with the name '%s'. Use constraint specific '%s' clause."),
  CONSTRAINT_NOT_FOUND(3940, "HY000", "Constraint '%s' does not exist."),
  ENFORCEMENT_NOT_ALTERABLE(
      3941,
      "HY000",
      "Altering constraint enforcement is not supported for the constraint '%s'. Enforcement state alter is not supported for the PRIMARY, UNIQUE and FOREIGN KEY type constraints."),
  EMPTY_VALUES_ROW(
      3942,
      "HY000",
      "Each row of a VALUES clause must have at least one column, unless when used as source in an INSERT statement."),
  DEFAULT_IN_VALUES(
      3943,
      "HY000",
      "A VALUES clause cannot use DEFAULT values, unless used as a source in an INSERT statement."),
  LOCAL_FILES_DISABLED(
      3948,
      "42000",
      "Loading local data is disabled; this must be enabled on both the client and server sides"),
  MISPLACED_INTO(
      3954,
      "HY000",
      "Misplaced INTO clause, INTO is not allowed inside subqueries, and must be placed at end of UNION clauses."),
  COLUMN_NEEDED_BY_CHECK(
      3959,
      "HY000",
      "Check constraint '%s' uses column '%s', hence column cannot be dropped or renamed."),
  JSON_VALUE_MISSING(3966, "22035", "No value was found by '%s' on the specified path."),
  JSON_VALUE_AMBIGUOUS(
      3967, "22034", "More than one value was found by '%s' on the specified path."),
  CHARACTER_SET_MISMATCH(
      3995, "HY000", "Character set '%s' cannot be used in conjunction with '%s' in call to %s."),
  INVALID_CAST(3998, "HY000", "Cannot cast value to %s."),
  ROLE_LOOP(
      4027,
      "HY000",
      "User account %s is directly or indirectly granted to the role %s. The GRANT would create a loop"),
  NO_VISIBLE_COLUMN(4028, "HY000", "A table must have at least one visible column."),
  CLIENT_INTERACTION_TIMEOUT(
      4031,
      "HY000",
      "The client was disconnected by the server because of inactivity. See wait_timeout and interactive_timeout for configuring this behavior."),
  MATCH_OF_ROLLUP(4075, "HY000", "MATCH does not support ROLLUP columns."),
  COMMENT_NOT_UTF8MB3(
      4088,
      "HY000",
      "Comment for stored routine '%s' contains an invalid utf8mb3 character string."),
  TRIGGER_EXISTS_ON_TABLE(4099, "HY000", "Trigger '%s' already exists on the table '%s'.'%s'."),
  TRIGGER_EXISTS_ELSEWHERE(
      4100,
      "HY000",
      "Trigger '%s'.'%s' already exists on a different table. The 'IF NOT EXISTS' clause is only supported for triggers associated with the same table."),
  LOCK_NAME_TOO_LONG(4163, "42000", "User-level lock name '%s' should not exceed %s characters."),
  PREFIX_IN_PARTITION_KEY(
      6123,
      "HY000",
      "Column '%s' having prefix key part '%s' in the PARTITION BY KEY() clause is not supported."),
  PARENT_KEY_MISSING(
      6125,
      "HY000",
      "Failed to add the foreign key constraint. Missing unique key for constraint '%s' in the referenced table '%s'"),
  ;

  private final int number;
  private final String sqlState;
  private final String template;

  ErrorCode(int number, String sqlState, String template) {
    this.number = number;
    this.sqlState = sqlState;
    this.template = template;
  }

  public int number() {
    return number;
  }

  public String sqlState() {
    return sqlState;
  }

  public String format(Object... arguments) {
    return String.format(Locale.ROOT, template, arguments);
  }
}
