CREATE TABLE digit (d INT PRIMARY KEY)
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)
CREATE TABLE number (n INT PRIMARY KEY)
INSERT INTO number SELECT n FROM (SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d + 100000 * f.d AS n FROM digit a, digit b, digit c, digit d, digit e, digit f) s WHERE n < {rows} ORDER BY n
CREATE TABLE owner (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL UNIQUE, city CHAR(8) NOT NULL)
INSERT INTO owner SELECT n, CONCAT('owner ', MD5(n)), CONCAT('city ', n % 37) FROM number WHERE n < {rows} / 10
CREATE TABLE parcel (id INT PRIMARY KEY, owner_id INT NOT NULL, code CHAR(32) NOT NULL UNIQUE, weight DOUBLE, price DECIMAL(9,2), sent DATETIME NOT NULL, state ENUM('new','sent','lost') NOT NULL, note TEXT, doc JSON, spot POINT, scans INT NOT NULL DEFAULT 0, KEY (sent), KEY (note(12)), FOREIGN KEY (owner_id) REFERENCES owner (id) ON DELETE CASCADE)
INSERT INTO parcel SELECT n, CRC32(n) % ({rows} / 10), MD5(n), CRC32(n + 1) / 1e8, CRC32(n + 2) % 100000 / 100, '2020-01-01' + INTERVAL n MINUTE, 1 + CRC32(n) % 3, CONCAT_WS(' ', LEFT(SHA1(n), 9), 'parcel', CONCAT('word', n), LEFT(MD5(n % 100), 6)), JSON_OBJECT('size', n % 50, 'tags', JSON_ARRAY(n % 7, n % 11)), POINT(n % 300, n % 170), 0 FROM number
CREATE TABLE article (id INT PRIMARY KEY, body TEXT, FULLTEXT (body))
INSERT INTO article SELECT id, note FROM parcel
CREATE TABLE slice (id INT PRIMARY KEY, amount INT) PARTITION BY HASH (id) PARTITIONS 16
INSERT INTO slice SELECT n, n % 100 FROM number
CREATE TABLE heap (id INT, code CHAR(32), price DECIMAL(9,2))
INSERT INTO heap SELECT id, code, price FROM parcel
CREATE TABLE log (id BIGINT AUTO_INCREMENT PRIMARY KEY, parcel_id INT, note VARCHAR(40))
CREATE TABLE watched (id INT PRIMARY KEY, scans INT)
INSERT INTO watched SELECT n, 0 FROM number
CREATE TRIGGER logged AFTER UPDATE ON watched FOR EACH ROW INSERT INTO log (parcel_id) VALUES (NEW.id)
CREATE VIEW priced AS SELECT p.id, p.price, o.city FROM parcel p JOIN owner o ON o.id = p.owner_id
CREATE FUNCTION taxed (price DECIMAL(9,2)) RETURNS DECIMAL(11,2) DETERMINISTIC RETURN price * 1.2
CREATE PROCEDURE look_up (wanted INT) SELECT code FROM parcel WHERE id = wanted
ANALYZE TABLE number, owner, parcel, article, slice, heap, watched
