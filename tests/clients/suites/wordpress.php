<?php
// WordPress: installation, dbDelta, posts, search and paging. It swallows errors, so each statement's is collected.
define('ABSPATH', '/usr/share/wordpress/');
define('WP_CONTENT_DIR', getcwd());
define('WP_INSTALLING', true);
define('WP_SITEURL', 'http://localhost');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('DB_HOST', '127.0.0.1:' . getenv('DB_PORT'));
define('DB_CHARSET', 'utf8');
define('DB_COLLATE', '');
foreach (['DB_NAME', 'DB_USER', 'DB_PASSWORD'] as $name) {
    define($name, getenv($name));
}
$table_prefix = 'wp_';

function wp_mail() { return true; }

function expect($wanted, $found) {
    if ($wanted !== $found) {
        echo 'Line ', debug_backtrace()[0]['line'], ': ', var_export($found, true), "\n";
        exit(1);
    }
}

function titles($query) { return wp_list_pluck((new WP_Query($query))->posts, 'post_title'); }

// It also ends with status 0 when it gives up.
$finished = false;
register_shutdown_function(function () use (&$finished) { $finished || exit(1); });

require ABSPATH . 'wp-settings.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
add_filter('pre_http_request', fn() => new WP_Error('offline'));

wp_install('Yard', 'ann', 'ann@example.com', false, '', 'secret');
wp_installing(false);
expect(true, is_blog_installed());
expect('utf8mb4_unicode_520_ci', $wpdb->collate);

// MySQL 8 drops display widths, which this version of dbDelta takes for changes.
$drift = fn($sql) => array_values(preg_grep('/ from (\w+)( unsigned)? to \1\(\d+\)(?2)?$/', dbDelta($sql), PREG_GREP_INVERT));
expect([], $drift(wp_get_db_schema()));
$drift("CREATE TABLE wp_yard (\nid bigint(20) NOT NULL,\nPRIMARY KEY  (id)\n)");
$wider = "CREATE TABLE wp_yard (\nid bigint(20) NOT NULL,\nname varchar(255),\nPRIMARY KEY  (id),\nKEY name (name(191))\n)";
expect(2, count($drift($wider)));
expect([], $drift($wider));
$errors = array_column($EZSQL_ERROR, 'error_str');
expect([], preg_grep("/^Table '.*' doesn't exist/", $errors, PREG_GREP_INVERT));
$EZSQL_ERROR = [];

foreach (['Évora marble 🪨' => 5, 'Barre granite' => 12, 'Caen limestone' => 40] as $title => $tons) {
    $id = wp_insert_post(['post_title' => $title, 'post_status' => 'publish', 'post_date' => sprintf('2024-02-01 00:%02d:00', $tons),
        'meta_input' => ['tons' => $tons]], true);
    wp_set_post_terms($id, ['stone']);
}
expect('0000-00-00 00:00:00', get_post(wp_insert_post(['post_title' => 'Draft']))->post_date_gmt);
expect(['Évora marble 🪨'], titles(['s' => 'evora']));
expect(['Barre granite', 'Évora marble 🪨'], titles(['meta_key' => 'tons', 'orderby' => 'meta_value_num',
    'meta_query' => [['key' => 'tons', 'value' => [5, 15], 'compare' => 'BETWEEN', 'type' => 'NUMERIC']]]));
expect(['Caen limestone'], titles(['meta_query' => [['key' => 'tons', 'value' => '^4', 'compare' => 'REGEXP']]]));
expect(['Caen limestone', 'Hello world!'], titles(['post__in' => [$id, 1], 'orderby' => 'post__in']));
$page = new WP_Query(['tag' => 'stone', 'posts_per_page' => 2, 'paged' => 2, 'year' => 2024]);
expect([1, 3], [$page->post_count, $page->found_posts]);
wp_insert_comment(['comment_post_ID' => $id, 'comment_content' => 'Sound']);
expect(1, get_comments(['post_id' => $id, 'count' => true]));
expect('4', wp_count_posts()->publish);
expect(true, str_contains(wp_get_archives(['echo' => false]), 'February 2024'));
expect('ann', wp_authenticate('ann', 'secret')->user_login);

set_transient('old', 'value', 100);
update_option('_transient_timeout_old', 1);
delete_expired_transients(true);
expect('0', $wpdb->get_var("SELECT COUNT( * ) FROM wp_options WHERE option_name LIKE '%transient%old'"));
$wpdb->query('START TRANSACTION');
wp_delete_post($id, true);
$wpdb->query('ROLLBACK');
expect('40', $wpdb->get_var("SELECT meta_value FROM wp_postmeta WHERE post_id = '$id' AND meta_key = 'tons'"));
expect([], $EZSQL_ERROR);
$finished = true;
