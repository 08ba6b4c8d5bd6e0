-- totals
SELECT COUNT(*), SUM(bytes), AVG(duration_ms), MAX(revenue), COUNT(campaign) FROM events;
-- errors_by_system
SELECT os, status, COUNT(*), AVG(duration_ms) FROM events WHERE status >= 400 GROUP BY os, status;
-- users
SELECT COUNT(DISTINCT user_id) FROM events;
-- pages
SELECT COUNT(DISTINCT url) FROM events;
-- country_overview
SELECT country, COUNT(*), COUNT(DISTINCT user_id), COUNT(DISTINCT site), SUM(revenue) FROM events GROUP BY country;
-- top_pages
SELECT url, COUNT(*) AS n FROM events GROUP BY url ORDER BY n DESC, MIN(id) LIMIT 20;
-- top_users
SELECT user_id, COUNT(*) AS n, SUM(bytes) FROM events GROUP BY user_id ORDER BY n DESC, user_id LIMIT 20;
-- user_and_title
SELECT user_id, title, COUNT(*) AS n FROM events GROUP BY user_id, title ORDER BY n DESC, MIN(id) LIMIT 20;
-- top_phrases
SELECT phrase, COUNT(DISTINCT user_id) AS n FROM events WHERE phrase IS NOT NULL GROUP BY phrase ORDER BY n DESC, phrase LIMIT 20;
-- url_contains
SELECT COUNT(*), SUM(bytes) FROM events WHERE url LIKE '%kano%';
-- two_patterns
SELECT site, COUNT(*) AS n, MIN(title) FROM events WHERE title LIKE '%ri%za%' AND url NOT LIKE '%?item=%'
GROUP BY site ORDER BY n DESC, site LIMIT 20;
-- referring_sites
SELECT SUBSTRING(referrer, 9, INSTR(referrer, '.example') - 9) AS host, COUNT(*) AS n, AVG(LENGTH(referrer))
FROM events WHERE referrer IS NOT NULL GROUP BY host ORDER BY n DESC, host LIMIT 20;
-- string_functions
SELECT UPPER(LEFT(title, 2)) AS initials, MAX(LENGTH(REPLACE(url, 'https://', ''))), COUNT(*) FROM events GROUP BY initials;
-- hours_of_month
SELECT DAYOFMONTH(happened) AS d, HOUR(happened) AS h, COUNT(*), SUM(revenue) FROM events GROUP BY d, h;
-- one_week
SELECT event_date, kind, COUNT(*), COUNT(DISTINCT visit_id) FROM events
WHERE event_date BETWEEN DATE '2024-02-05' AND DATE '2024-02-11' GROUP BY event_date, kind;
-- latest_purchases
SELECT id, url, revenue FROM events WHERE kind = 'purchase' ORDER BY happened DESC, id LIMIT 50;
-- slowest
SELECT id, user_id, url, title, city FROM events ORDER BY duration_ms DESC, bytes DESC, id LIMIT 50;
-- deep_page
SELECT id, bytes FROM events ORDER BY bytes DESC, id LIMIT 20 OFFSET 2000000;
-- sorted_titles
SELECT id, title FROM events WHERE is_mobile = 0 ORDER BY title, id LIMIT 20 OFFSET 1000000;
-- visit_lengths
SELECT n, COUNT(*), AVG(spent) FROM (SELECT COUNT(*) AS n, SUM(duration_ms) AS spent FROM events GROUP BY visit_id) v GROUP BY n;
-- next_steps
SELECT kind, following_kind, COUNT(*) FROM (
  SELECT kind, LEAD(kind) OVER (PARTITION BY user_id ORDER BY id) AS following_kind FROM events) steps
GROUP BY kind, following_kind;
-- moving_average
SELECT country, MAX(recent) FROM (
  SELECT country, SUM(duration_ms) OVER (PARTITION BY city ORDER BY id ROWS 99 PRECEDING) AS recent FROM events WHERE kind = 'click') w
GROUP BY country;
-- percentiles
SELECT browser, MEDIAN(duration_ms), PERCENTILE_CONT(0.99) WITHIN GROUP (ORDER BY bytes) FROM events GROUP BY browser;
-- device_cube
SELECT os, browser, is_mobile, COUNT(*), SUM(bytes) FROM events GROUP BY CUBE (os, browser, is_mobile);
-- searched_never_bought
SELECT COUNT(*) FROM (
  SELECT user_id FROM events WHERE kind = 'search' EXCEPT SELECT user_id FROM events WHERE kind = 'purchase') u;
-- funnel
SELECT campaign, SUM(CASE WHEN kind = 'view' THEN 1 ELSE 0 END), SUM(CASE WHEN kind IN ('cart', 'purchase') THEN 1 ELSE 0 END),
  SUM(COALESCE(revenue, 0))
FROM events GROUP BY campaign;
-- size_bands
SELECT band.low, COUNT(*) FROM events
JOIN (SELECT DISTINCT screen_width * 50 + browser_version % 20 * 100 AS low FROM events WHERE id <= 100000) band
  ON bytes >= band.low AND bytes < band.low + 100
WHERE kind = 'purchase' GROUP BY band.low;
