//go:build realapps && linux

package realapps

import (
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// WP_HTTP_BLOCK_EXTERNAL also stops the checks for updates, and the dashboard's news.
const wordPressConfig = `<?php
define('DB_HOST', 'localhost:%s');
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '%s');
define('WP_SITEURL', WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`

// The empty function takes the place of the one that sends mail. Avatars and pings would go to other hosts.
const wordPressInstaller = `<?php
define('WP_INSTALLING', true);
function wp_new_blog_notification() {}
require 'share/wordpress/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('A blog', $argv[1], $argv[1] . '@example.test', false, '', $argv[2]);
update_option('show_avatars', 0);
update_option('ping_sites', '');
`

// startMariaDB returns the socket of a server with one empty database. It has no port, so it needs no password.
func startMariaDB(t *testing.T, app *application) (socket string) {
	socket = app.path("mariadb.sock")
	dataDir := "--datadir=" + app.path("database")
	app.writeFile(t, "create.sql", "CREATE DATABASE wordpress;\n")
	app.run(t, "mariadb-install-db", "--no-defaults", dataDir, "--auth-root-authentication-method=normal", "--skip-test-db")
	start(t, app.command("mariadbd", "--no-defaults", dataDir, "--skip-networking", "--socket="+socket, "--init-file="+app.path("create.sql")))
	rig.Eventually(t, "MariaDB", func() bool {
		connection, err := net.Dial("unix", socket)
		if err != nil {
			return false
		}
		defer connection.Close()
		return true
	})
	return socket
}

func startWordPress(t *testing.T) *application {
	app := newApplication(t, "WordPress")
	socket := startMariaDB(t, app)
	// WordPress keeps its settings and uploads among its code, which links to the libraries in the folders beside it.
	app.run(t, "cp", "-R", filepath.Join(app.installDir, "usr", "share"), "share")
	app.writeFile(t, "share/wordpress/wp-config.php", fmt.Sprintf(wordPressConfig, socket, app.url("")))
	app.writeFile(t, "install.php", wordPressInstaller)
	app.run(t, "php", "install.php", username, app.password)
	start(t, app.command("php", "-q", "-S", app.address, "-t", "share/wordpress"))
	app.waitUntilServing(t, "/wp-login.php")
	app.holdIfServing(t)
	return app
}

func signInToWordPress(app *application, agent *rig.Agent) {
	agent.OK("browser_navigate", args{"url": app.url("/wp-login.php")})
	agent.Type(`role=textbox[name="Username or Email Address"]`, username)
	agent.OK("browser_type", args{"target": `role=textbox[name="Password"]`, "text": app.password, "submit": true})
	agent.OK("browser_wait_for", args{"text": "Dashboard"})
}

// beginPost leaves the focus in the post's first block, which is empty.
func beginPost(app *application, agent *rig.Agent, title string) {
	signInToWordPress(app, agent)
	agent.OK("browser_navigate", args{"url": app.url("/wp-admin/post-new.php")})
	agent.OK("browser_wait_for", args{"target": `[aria-label="Add title"]`, "timeoutMs": loadTimeoutMs})
	// The guide shows until WordPress has saved that it was closed.
	if strings.Contains(agent.OK("browser_snapshot", nil).Text, "Welcome to the block editor") {
		agent.Click(`role=button[name="Close dialog"]`)
	}
	agent.Type(`role=textbox[name="Add title"]`, title)
	agent.Click(`role=button[name="Add default block"]`)
}

// publishPost returns the post's content as a reader is given it. Its title must be one word.
func publishPost(t *testing.T, app *application, agent *rig.Agent, title string) string {
	agent.Click(`role=button[name="Publish"]`)
	agent.OK("browser_wait_for", args{"text": "Are you ready to publish"})
	// The top bar's button has the same name as the panel's.
	buttons := agent.OK("browser_find", args{"role": "button", "text": "Publish"})
	agent.Click(buttons.Match(`button "Publish" \[ref=(\w+)\] in .*"Editor publish"`))
	agent.OK("browser_wait_for", args{"text": "is now live"})

	// Someone who is signed out is given published posts only.
	var posts []struct {
		Title, Content struct{ Rendered string }
	}
	callAPI(t, http.MethodGet, app.url("/?rest_route=/wp/v2/posts&slug="+title), nil, &posts)
	if len(posts) != 1 {
		t.Fatalf("the post was published %d times, not once", len(posts))
	}
	content := strings.TrimSpace(posts[0].Content.Rendered)
	if posts[0].Title.Rendered != title {
		t.Errorf("the post's title is %q", posts[0].Title.Rendered)
	}
	return content
}

func TestWordPress(t *testing.T) {
	app := startWordPress(t)

	app.job(t, "publish a post", func(t *testing.T, agent *rig.Agent) {
		const paragraph = "The café opens at nine."
		beginPost(app, agent, "Hours")
		agent.Type(`role=textbox[name="Empty block"]`, paragraph)
		if content := publishPost(t, app, agent, "Hours"); content != "<p>"+paragraph+"</p>" {
			t.Errorf("the post's content is %q", content)
		}
	})

	app.job(t, "bold one word", func(t *testing.T, agent *rig.Agent) {
		beginPost(app, agent, "Notice")
		agent.OK("browser_type", args{"text": "To be replaced"})
		agent.Type(":focus", "# We are closed\n\n  on Monday").Omits("differs", "could not")
		agent.OK("browser_type", args{"text": " morning", "append": true}).Omits("differs", "could not")
		agent.OK("browser_press_key", args{"select": "closed", "key": "ControlOrMeta+b"})
		content := strings.ReplaceAll(publishPost(t, app, agent, "Notice"), "&nbsp;", " ")
		if content != "<p># We are <strong>closed</strong><br><br>  on Monday morning</p>" {
			t.Errorf("the post's content is %q", content)
		}
	})
}
