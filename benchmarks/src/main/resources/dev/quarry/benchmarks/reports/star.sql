-- yearly_sales
SELECT d_year, COUNT(*), SUM(ss_net_paid), AVG(ss_quantity) FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk GROUP BY d_year;
-- category_by_month
SELECT i_category, d_moy, SUM(ss_net_profit) FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN item ON i_item_sk = ss_item_sk WHERE d_year = 2001 GROUP BY i_category, d_moy;
-- weekend_brands
SELECT i_brand_id, SUM(ss_net_paid) AS paid FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN item ON i_item_sk = ss_item_sk
WHERE d_day_name IN ('Saturday', 'Sunday') AND i_category = 'Music' GROUP BY i_brand_id ORDER BY paid DESC, i_brand_id LIMIT 25;
-- shift_load
SELECT s_store_id, t_shift, COUNT(*), SUM(ss_quantity) FROM store_sales
JOIN time_dim ON t_time_sk = ss_sold_time_sk JOIN store ON s_store_sk = ss_store_sk GROUP BY s_store_id, t_shift;
-- buyers_by_education
SELECT cd_education_status, cd_gender, AVG(ss_net_paid), COUNT(*) FROM store_sales
JOIN customer_demographics ON cd_demo_sk = ss_cdemo_sk GROUP BY cd_education_status, cd_gender;
-- state_and_category
SELECT ca_state, i_category, SUM(ss_net_paid) FROM store_sales
JOIN customer ON c_customer_sk = ss_customer_sk JOIN customer_address ON ca_address_sk = c_current_addr_sk
JOIN item ON i_item_sk = ss_item_sk GROUP BY ca_state, i_category;
-- seven_dimensions
SELECT s_store_id, i_class, COUNT(*), SUM(ss_coupon_amt) FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN time_dim ON t_time_sk = ss_sold_time_sk JOIN item ON i_item_sk = ss_item_sk
JOIN store ON s_store_sk = ss_store_sk JOIN household_demographics ON hd_demo_sk = ss_hdemo_sk
JOIN customer_address ON ca_address_sk = ss_addr_sk JOIN promotion ON p_promo_sk = ss_promo_sk
WHERE d_qoy = 4 AND t_hour >= 17 AND hd_vehicle_count > 1 AND ca_location_type = 'condo' AND p_channel_dmail = 'Y' AND i_current_price > 2
GROUP BY s_store_id, i_class;
-- catalog_logistics
SELECT w_warehouse_sk, sm_carrier, AVG(shipped.d_date_sk - sold.d_date_sk), SUM(cs_ext_ship_cost) FROM catalog_sales
JOIN date_dim sold ON sold.d_date_sk = cs_sold_date_sk JOIN date_dim shipped ON shipped.d_date_sk = cs_ship_date_sk
JOIN warehouse ON w_warehouse_sk = cs_warehouse_sk JOIN ship_mode ON sm_ship_mode_sk = cs_ship_mode_sk
WHERE sold.d_year <> shipped.d_year OR shipped.d_holiday = 'Y' GROUP BY w_warehouse_sk, sm_carrier;
-- gifts_across_states
SELECT payer.ca_state, COUNT(*), SUM(ws_net_paid) FROM web_sales
JOIN customer_address payer ON payer.ca_address_sk = ws_bill_addr_sk JOIN customer_address taker ON taker.ca_address_sk = ws_ship_addr_sk
WHERE payer.ca_state <> taker.ca_state GROUP BY payer.ca_state;
-- return_rates
SELECT i_category, COUNT(*), COUNT(sr_ticket_number), SUM(sr_return_amt) FROM store_sales
LEFT JOIN store_returns ON sr_item_sk = ss_item_sk AND sr_ticket_number = ss_ticket_number
JOIN item ON i_item_sk = ss_item_sk GROUP BY i_category;
-- days_to_return
SELECT sr_returned_date_sk - ss_sold_date_sk AS days, COUNT(*), AVG(sr_fee) FROM store_returns
JOIN store_sales ON sr_item_sk = ss_item_sk AND sr_ticket_number = ss_ticket_number GROUP BY days;
-- product_rollup
SELECT i_category, i_class, i_brand_id, SUM(ss_net_paid), AVG(ss_quantity) FROM store_sales JOIN item ON i_item_sk = ss_item_sk
GROUP BY ROLLUP (i_category, i_class, i_brand_id);
-- calendar_rollup
SELECT d_year, d_qoy, d_moy, SUM(cs_net_profit), COUNT(*) FROM catalog_sales JOIN date_dim ON d_date_sk = cs_sold_date_sk
GROUP BY ROLLUP (d_year, d_qoy, d_moy);
-- household_cube
SELECT hd_buy_potential, hd_dep_count, d_year, GROUPING(hd_buy_potential, hd_dep_count, d_year), SUM(ss_net_paid) FROM store_sales
JOIN household_demographics ON hd_demo_sk = ss_hdemo_sk JOIN date_dim ON d_date_sk = ss_sold_date_sk
GROUP BY CUBE (hd_buy_potential, hd_dep_count, d_year);
-- three_summaries
SELECT ca_state, i_category, d_year, SUM(ws_net_paid), MAX(ws_quantity) FROM web_sales
JOIN customer_address ON ca_address_sk = ws_bill_addr_sk JOIN item ON i_item_sk = ws_item_sk JOIN date_dim ON d_date_sk = ws_sold_date_sk
GROUP BY GROUPING SETS ((ca_state, d_year), (i_category, d_year), ());
-- all_channels
SELECT channel, d_year, SUM(paid) FROM (
  SELECT 'store' AS channel, ss_sold_date_sk AS sold, ss_net_paid AS paid FROM store_sales
  UNION ALL SELECT 'catalog', cs_sold_date_sk, cs_net_paid FROM catalog_sales
  UNION ALL SELECT 'web', ws_sold_date_sk, ws_net_paid FROM web_sales) sales
JOIN date_dim ON d_date_sk = sold GROUP BY ROLLUP (channel, d_year);
-- loyal_everywhere
SELECT COUNT(*) FROM (
  SELECT ss_customer_sk FROM store_sales WHERE ss_quantity > 50
  INTERSECT SELECT cs_bill_customer_sk FROM catalog_sales INTERSECT SELECT ws_bill_customer_sk FROM web_sales) c;
-- catalog_only_pairs
SELECT COUNT(*) FROM (
  SELECT cs_bill_customer_sk, cs_item_sk FROM catalog_sales EXCEPT SELECT ss_customer_sk, ss_item_sk FROM store_sales) p;
-- never_online
SELECT c_birth_month, COUNT(*) FROM customer
WHERE EXISTS (SELECT 1 FROM store_returns WHERE sr_customer_sk = c_customer_sk AND sr_return_amt > 500)
  AND NOT EXISTS (SELECT 1 FROM web_sales WHERE ws_bill_customer_sk = c_customer_sk) GROUP BY c_birth_month;
-- distinct_shoppers
SELECT d_year, COUNT(DISTINCT ss_customer_sk), COUNT(DISTINCT ss_ticket_number), SUM(ss_net_paid) FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk GROUP BY d_year;
-- basket_sizes
SELECT items, COUNT(*), AVG(paid) FROM (SELECT COUNT(*) AS items, SUM(ss_net_paid) AS paid FROM store_sales GROUP BY ss_ticket_number) b
GROUP BY items;
-- bought_together
SELECT a.ws_item_sk, b.ws_item_sk, COUNT(*) AS n FROM web_sales a
JOIN web_sales b ON a.ws_order_number = b.ws_order_number AND a.ws_item_sk < b.ws_item_sk
WHERE a.ws_quantity > 50 GROUP BY a.ws_item_sk, b.ws_item_sk ORDER BY n DESC, 1, 2 LIMIT 20;
-- best_customers
SELECT c_customer_id, c_last_name, c_email_address, SUM(ss_net_paid) AS paid FROM store_sales JOIN customer ON c_customer_sk = ss_customer_sk
GROUP BY c_customer_id, c_last_name, c_email_address ORDER BY paid DESC, c_customer_id LIMIT 50;
-- above_item_average
SELECT COUNT(*), SUM(cs_net_paid) FROM catalog_sales sale
WHERE cs_quantity > (SELECT 1.7501 * AVG(cs_quantity) FROM catalog_sales other WHERE other.cs_item_sk = sale.cs_item_sk);
-- growing_customers
WITH yearly AS (
  SELECT ss_customer_sk AS who, d_year AS yr, SUM(ss_net_paid) AS paid FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk
  GROUP BY ss_customer_sk, d_year)
SELECT a.yr, COUNT(*), SUM(c.paid - a.paid) FROM yearly a
JOIN yearly b ON b.who = a.who AND b.yr = a.yr + 1 JOIN yearly c ON c.who = a.who AND c.yr = a.yr + 2
WHERE b.paid > a.paid AND c.paid > b.paid GROUP BY a.yr;
-- top_three_per_class
SELECT i_class, i_item_sk, SUM(ss_net_paid) AS paid FROM store_sales JOIN item ON i_item_sk = ss_item_sk GROUP BY i_class, i_item_sk
QUALIFY RANK() OVER (PARTITION BY i_class ORDER BY SUM(ss_net_paid) DESC) <= 3;
-- running_total
SELECT d_date, SUM(SUM(ws_net_paid)) OVER (PARTITION BY d_year ORDER BY d_date),
  AVG(SUM(ws_net_paid)) OVER (ORDER BY d_date ROWS 6 PRECEDING)
FROM web_sales JOIN date_dim ON d_date_sk = ws_sold_date_sk GROUP BY d_year, d_date;
-- share_of_month
SELECT d_month_seq, s_store_id, SUM(ss_net_paid) * 1e0 / SUM(SUM(ss_net_paid)) OVER (PARTITION BY d_month_seq) FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN store ON s_store_sk = ss_store_sk GROUP BY d_month_seq, s_store_id;
-- price_jumps
SELECT COUNT(*), MAX(ss_sales_price - earlier) FROM (
  SELECT ss_sales_price, LAG(ss_sales_price) OVER (PARTITION BY ss_item_sk ORDER BY ss_sold_date_sk, ss_ticket_number) AS earlier
  FROM store_sales) p WHERE ss_sales_price > 2 * earlier;
-- latest_order
SELECT i_category, COUNT(*) FROM (
  SELECT cs_item_sk, ROW_NUMBER() OVER (PARTITION BY cs_bill_customer_sk ORDER BY cs_order_number DESC, cs_item_sk) AS n FROM catalog_sales) o
JOIN item ON i_item_sk = cs_item_sk WHERE n = 1 GROUP BY i_category;
-- spending_deciles
SELECT decile, MIN(paid), MAX(paid), SUM(paid) FROM (
  SELECT SUM(ss_net_paid) AS paid, NTILE(10) OVER (ORDER BY SUM(ss_net_paid)) AS decile FROM store_sales GROUP BY ss_customer_sk) c
GROUP BY decile;
-- median_quantity
SELECT i_category, MEDIAN(cs_quantity), STDDEV_SAMP(cs_net_paid) FROM catalog_sales JOIN item ON i_item_sk = cs_item_sk GROUP BY i_category;
-- promotion_periods
SELECT p_promo_sk, COUNT(*), SUM(ws_net_paid) FROM promotion JOIN web_sales ON ws_sold_date_sk BETWEEN p_start_date_sk AND p_end_date_sk
GROUP BY p_promo_sk;
-- described_as_new
SELECT i_color, SUM(ss_ext_sales_price * (1 - ss_coupon_amt * 0.0001)) FROM store_sales JOIN item ON i_item_sk = ss_item_sk
WHERE LOWER(i_item_desc) LIKE '% new %' GROUP BY i_color;
