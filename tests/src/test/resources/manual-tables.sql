-- The tables and files that the manual's examples take for granted.
CREATE DATABASE manual;
USE manual;

CREATE TABLE sale (id INT PRIMARY KEY, region VARCHAR(20), day DATE, amount DECIMAL(9,2));
INSERT INTO sale VALUES (1, 'north', '2024-01-03', 10), (2, 'north', '2024-01-09', 25), (3, 'south', '2024-01-03', 7);

CREATE TABLE customer (id INT PRIMARY KEY, city VARCHAR(40));
INSERT INTO customer VALUES (1, 'Lisbon'), (2, 'Oslo');

CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, shop INT, placed DATE, total DECIMAL(9,2));
INSERT INTO orders VALUES (1, 1, 1, '2024-02-01', 12.5), (2, 2, 2, '2023-12-30', 40);

CREATE TABLE account (id INT PRIMARY KEY, balance DECIMAL(12,2));
INSERT INTO account VALUES (7, 100);

CREATE TABLE post (id INT PRIMARY KEY, doc JSON);
INSERT INTO post VALUES (1, '{"tags": ["sql", "java"]}');

CREATE TABLE job (id INT PRIMARY KEY, queue INT);
INSERT INTO job VALUES (1, 1);

SELECT * FROM sale INTO OUTFILE 'sales.csv' FORMAT CSV;
SELECT shop, total FROM orders INTO OUTFILE 'orders.jsonl.gz' FORMAT JSONL;
SELECT id AS shop, city FROM customer INTO OUTFILE 'shops.parquet' FORMAT PARQUET
