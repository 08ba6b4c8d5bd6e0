databaseChangeLog:
  - changeSet:
      id: create
      author: quarry
      preConditions:
        - not:
            - tableExists: {tableName: pit}
      changes:
        - createTable:
            tableName: pit
            columns:
              - column: {name: id, type: int, autoIncrement: true, constraints: {primaryKey: true, primaryKeyName: pit_key}}
        - createTable:
            tableName: block
            columns:
              - column: {name: id, type: int, autoIncrement: true, constraints: {primaryKey: true}}
              - column: {name: pit, type: int, constraints: {foreignKeyName: from_pit, references: pit(id)}}
              - column: {name: tons, type: "decimal(5,1)"}
              - column: {name: cut, type: timestamp(0), defaultValueComputed: NOW()}
        - modifyDataType: {tableName: block, columnName: tons, newDataType: "decimal(7,2)"}
        - addDefaultValue: {tableName: block, columnName: tons, defaultValueNumeric: 1.5}
        - insert: {tableName: pit, columns: [column: {name: id, valueNumeric: 1}]}
        - insert: {tableName: block, columns: [column: {name: pit, valueNumeric: 1}]}
  - changeSet:
      id: rename
      author: quarry
      preConditions:
        - columnExists: {tableName: block, columnName: tons}
      changes:
        - addColumn:
            tableName: block
            columns:
              - column: {name: grade, type: "enum('fine','rough')", defaultValue: fine, afterColumn: pit}
        - renameColumn: {tableName: block, oldColumnName: tons, newColumnName: weight, columnDataType: "decimal(7,2) default 1.5"}
        - renameTable: {oldTableName: pit, newTableName: mine}
        - createView: {viewName: mines, selectQuery: SELECT id FROM mine}
