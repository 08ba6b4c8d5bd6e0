-- Every type with its extremes, and the kinds of definition that a dump must carry.
SET time_zone = '+02:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
CREATE TABLE numbers (
  id INT PRIMARY KEY AUTO_INCREMENT, flag BOOL NOT NULL DEFAULT TRUE, tiny TINYINT, small SMALLINT UNSIGNED, medium MEDIUMINT,
  padded INT(5) ZEROFILL, big BIGINT, huge BIGINT UNSIGNED, price DECIMAL(7,2) DEFAULT 1.5, wide DECIMAL(65,30),
  single FLOAT, twice DOUBLE DEFAULT 1e-3, fixed DOUBLE(8,3), bits BIT(9) DEFAULT b'101'
) AUTO_INCREMENT = 100 COMMENT 'It''s a \\ comment';
INSERT INTO numbers VALUES
  (0, 0, -128, 0, -8388608, 7, -9223372036854775808, 0, -99999.99, -0.000000000000000000000000000001, -1.5e-30, -2.2250738585072014e-308, -1.125, 0),
  (1, 1, 127, 65535, 8388607, 123456, 9223372036854775807, 18446744073709551615, 0.01,
    99999999999999999999999999999999999.999999999999999999999999999999, 3.25e38, 1.7976931348623157e308, 99999.999, b'100100111');
INSERT INTO numbers () VALUES ();
CREATE TABLE times (
  day DATE DEFAULT '2024-02-29', span TIME(3), moment DATETIME(6), stamp TIMESTAMP(2) NULL DEFAULT '2001-02-03 04:05:06', era YEAR,
  KEY (moment DESC, day)
);
INSERT INTO times VALUES ('0000-00-00', '-838:59:59', '0000-00-00', NULL, 0), ('9999-12-31', '838:59:59', '9999-12-31 23:59:59.999999', '2038-01-19 05:14:07.99', 2155),
  (DEFAULT, '-00:00:00.001', '1000-01-01', DEFAULT, 1901);
CREATE TABLE texts (
  code CHAR(3) CHARACTER SET ascii PRIMARY KEY, name VARCHAR(40) COLLATE utf8mb4_bin DEFAULT 'é''s' COMMENT 'Évora', western VARCHAR(9) CHARACTER SET latin1,
  tiny TINYTEXT, plain TEXT, medium MEDIUMTEXT, longest LONGTEXT, rock ENUM('slate', 'it''s', 'grès'), uses SET('wall', 'roof'),
  id BINARY(4), mark VARBINARY(9), a TINYBLOB, b BLOB, c MEDIUMBLOB, d LONGBLOB, UNIQUE KEY start (plain(10), name)
) DEFAULT CHARSET utf8mb4 COLLATE utf8mb4_unicode_ci ROW_FORMAT DYNAMIC;
INSERT INTO texts VALUES
  ('a', '🪨 "quoted" ', 'é€', '', 'line\nreturn\rtab\tnul\0end\Z\\', REPEAT('0123456789', 120000), '/* no comment */; --', 'it''s', 'wall,roof',
    X'00FF27', X'5C0D0A1A', X'', X'C3', X'F09F', REPEAT(X'00275CFF', 1000)),
  ('b', DEFAULT, NULL, NULL, NULL, NULL, 'NULL', 'grès', '', NULL, NULL, NULL, NULL, NULL, NULL);
-- The child's name comes first, so it is restored before its parent.
CREATE TABLE pit (id INT PRIMARY KEY, part INT, parent INT, UNIQUE (id, part), FOREIGN KEY (parent) REFERENCES pit (id));
CREATE TABLE block (
  id INT PRIMARY KEY, pit INT, part INT, tons DECIMAL(7,2) CHECK (tons > 0), CONSTRAINT loose CHECK (id < 0) NOT ENFORCED,
  CONSTRAINT from_pit FOREIGN KEY (pit, part) REFERENCES pit (id, part) ON DELETE CASCADE ON UPDATE SET NULL
);
INSERT INTO pit VALUES (2, 1, NULL), (1, 1, 2);
INSERT INTO block VALUES (1, 1, 1, 1.5), (2, 1, 1, 3), (3, NULL, NULL, NULL);
CREATE TABLE note (id INT PRIMARY KEY, title VARCHAR(20), body TEXT, FULLTEXT (title, body), FULLTEXT pairs (body) WITH PARSER ngram);
INSERT INTO note VALUES (1, 'slate', '板岩 splits well'), (2, NULL, NULL);
CREATE TABLE haul (id INT, day DATE, PRIMARY KEY (id, day)) PARTITION BY RANGE (YEAR(day))
  (PARTITION old VALUES LESS THAN (2024) COMMENT 'sold', PARTITION rest VALUES LESS THAN MAXVALUE);
INSERT INTO haul VALUES (1, '2024-01-01'), (2, '2023-12-31');
CREATE TABLE site (code CHAR(2), n INT) PARTITION BY LIST COLUMNS (code, n) (PARTITION p VALUES IN (('é', 1), (NULL, 2)));
INSERT INTO site VALUES ('É', 1), (NULL, 2);
CREATE TABLE shard (id INT PRIMARY KEY) PARTITION BY LINEAR KEY () PARTITIONS 3;
INSERT INTO shard VALUES (1), (2), (3);
CREATE TABLE vacant (id INT);
CREATE DEFINER = root@localhost VIEW output AS SELECT p.id, SUM(b.tons) AS tons FROM pit p LEFT JOIN block b ON b.pit = p.id GROUP BY p.id;
CREATE ALGORITHM = MERGE DEFINER = root@localhost SQL SECURITY INVOKER VIEW heavy (number, tons) AS SELECT id, tons FROM block WHERE tons > 2 WITH CHECK OPTION;
CREATE DEFINER = root@localhost VIEW all_heavy AS SELECT CONCAT('n°', number) AS label FROM heavy UNION ALL SELECT 'none';
-- Only mysqldump carries what follows, from MySQL too.
CREATE TABLE computed (
  id INT PRIMARY KEY, survey JSON, depth INT AS (survey->>'$.depth') STORED, twice INT AS (id * 2), hidden INT DEFAULT 7 INVISIBLE,
  label VARCHAR(20) DEFAULT (CONCAT('n', id)), changed TIMESTAMP(3) DEFAULT NOW(3) ON UPDATE NOW(3), spot POINT, area GEOMETRY,
  KEY (twice), KEY sum ((id + 1)), KEY unused (label) INVISIBLE
);
INSERT INTO computed (id, survey, hidden, changed, spot, area) VALUES
  (1, '{"depth": 30, "rocks": ["grès", "\\"\\\\", 1.5, null]}', 8, '2024-02-29 01:02:03.004', POINT(1, 2), ST_GeomFromText('POLYGON((0 0,1 0,1 1,0 0))')),
  (2, NULL, DEFAULT, NULL, NULL, NULL);

CREATE TABLE shift_log (id INT PRIMARY KEY AUTO_INCREMENT, note VARCHAR(40));
DELIMITER //
CREATE DEFINER = root@localhost FUNCTION shouted(words VARCHAR(40)) RETURNS VARCHAR(41) DETERMINISTIC COMMENT 'It''s loud' RETURN CONCAT(UPPER(words), '!')//
CREATE DEFINER = root@localhost TRIGGER shout BEFORE INSERT ON shift_log FOR EACH ROW BEGIN SET NEW.note = shouted(NEW.note); END//
CREATE DEFINER = root@localhost PROCEDURE note(IN words VARCHAR(40), OUT id INT) SQL SECURITY INVOKER
BEGIN
  INSERT INTO shift_log (note) VALUES (words);
  SET id = LAST_INSERT_ID();
END//
CREATE DEFINER = root@localhost EVENT tidy ON SCHEDULE EVERY '1:30' HOUR_MINUTE STARTS '2037-01-01' DO BEGIN DELETE FROM shift_log; END//
DELIMITER ;
CREATE DEFINER = root@localhost VIEW loud_log AS SELECT id, shouted(note) AS note FROM shift_log;
CALL note('blast; at noon', @id);
-- The end
