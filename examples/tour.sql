-- A small shop: its tables, a sale as one transaction, a report, and the report's plan.
-- Run it with: ./quarry sql examples/tour.sql

CREATE TABLE customers (
  id INT AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(40) NOT NULL,
  city VARCHAR(40) NOT NULL
);

CREATE TABLE products (
  id INT AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(40) NOT NULL UNIQUE,
  price DECIMAL(8, 2) NOT NULL,
  stock INT NOT NULL
);

CREATE TABLE sales (
  id INT AUTO_INCREMENT PRIMARY KEY,
  customer_id INT NOT NULL,
  product_id INT NOT NULL,
  quantity INT NOT NULL,
  sold_on DATE NOT NULL,
  KEY by_customer (customer_id)
);

INSERT INTO customers (name, city) VALUES
  ('Harbour Café', 'Lisbon'), ('North Bakery', 'Oslo'), ('Corner Books', 'Lisbon');

INSERT INTO products (name, price, stock) VALUES
  ('Slate coaster', 4.50, 200), ('Granite mortar', 32.00, 15), ('Marble board', 48.90, 8);

INSERT INTO sales (customer_id, product_id, quantity, sold_on) VALUES
  (1, 1, 24, '2025-03-03'), (2, 3, 2, '2025-03-10'), (3, 1, 6, '2025-03-21'), (2, 2, 1, '2025-04-02');

-- A sale and its change of stock happen together, or not at all.
BEGIN;
INSERT INTO sales (customer_id, product_id, quantity, sold_on) VALUES (1, 3, 3, '2025-04-07');
UPDATE products SET stock = stock - 3 WHERE id = 3;
COMMIT;

-- A mistake is rolled back.
BEGIN;
DELETE FROM products;
ROLLBACK;

SELECT name, price, stock FROM products ORDER BY id;

-- Text compares without regard to case or accents.
SELECT name, city FROM customers WHERE name = 'harbour cafe';

-- The report reads the same tables, and sees the sale at once.
CREATE VIEW revenue_by_city AS
SELECT c.city, COUNT(*) AS sales, SUM(s.quantity * p.price) AS revenue
FROM sales s
JOIN customers c ON c.id = s.customer_id
JOIN products p ON p.id = s.product_id
WHERE s.sold_on >= '2025-03-01'
GROUP BY c.city;

SELECT * FROM revenue_by_city ORDER BY revenue DESC;

EXPLAIN SELECT * FROM revenue_by_city ORDER BY revenue DESC;
