package releases

import (
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"testing"

	"offstage/e2e/rig"
)

const resultsPage = `<html lang="en"><title>Shop</title><h1>Shop</h1><a href="/missing">More</a>
	<button onclick="this.after('Added')">Add</button> <input id="name"> <input id="file" type="file" aria-label="File">
	<div style="height: 1500px"></div>
	<script>console.error("Out of tea"); localStorage.theme = "dark"; fetch("/api")</script>`

// remark matches the fields that a reply has only when something is worth a remark, which no script can count on.
var remark = regexp.MustCompile(`^result \S*\.(notes|warnings|caveats|gaps|bodyNote)\b`)

// addResults makes calls as a script would, and adds the shape of each structured reply. A recorded release needs these
// very calls, so the list may only grow.
func (s surface) addResults(t *testing.T) {
	// Its own browser has no other test's tabs, which would add fields to a list.
	person, site, dir := rig.NewPerson(t), rig.NewSite(t), t.TempDir()
	site.Serve("/", resultsPage)
	rig.ServeAs(site, "/api", http.StatusOK, "{}", "Content-Type", "application/json")
	call := func(status int, tool string, given args) {
		encoded, err := json.Marshal(given)
		rig.Must(t, err)
		answer := decode[args](t, rig.Shell(t, person.Home, dir, status, "call", "--json", tool, string(encoded)))
		s.addShape("result", tool, answer)
	}
	call(0, "browser_navigate", args{"url": site.URL("/")})
	call(0, "browser_wait_for", args{"text": "Shop"})
	call(0, "browser_tabs", args{"action": "list"})
	call(0, "browser_tabs", args{"action": "status"})
	call(0, "browser_snapshot", args{})
	call(0, "browser_find", args{"text": "Add"})
	call(0, "browser_read", args{})
	call(0, "browser_click", args{"target": "button"})
	call(1, "browser_click", args{"targt": "button"})
	call(0, "browser_hover", args{"target": "h1"})
	call(0, "browser_type", args{"target": "#name", "text": "Ada"})
	call(0, "browser_fill_form", args{"fields": []args{{"target": "#name", "value": "Grace"}}})
	call(0, "browser_press_key", args{"key": "Escape"})
	call(0, "browser_drag", args{"from": "5,300", "to": "50,300"})
	call(0, "browser_upload_file", args{"target": "#file", "data": []args{{"name": "a.txt", "text": "a"}}})
	call(0, "browser_handle_dialog", args{"action": "dismiss"})
	call(0, "browser_eval", args{"expression": "1 + 1"})
	call(0, "browser_assert", args{"text": "Shop"})
	call(0, "browser_batch", args{"steps": []args{{"tool": "browser_assert", "args": args{"text": "Shop"}}}})
	call(0, "browser_get_console_logs", args{})
	call(0, "browser_network_requests", args{})
	call(0, "browser_get_network_request", args{"url": "/api"})
	call(0, "browser_issues", args{})
	call(0, "browser_storage", args{"area": "local"})
	call(0, "browser_inspect", args{"targets": []string{"button"}})
	call(0, "browser_screenshot", args{})
	call(0, "browser_compare", args{"a": "base.png", "updateBaseline": true})
	call(0, "browser_compare", args{"a": "base.png", "b": "base.png"})
	call(0, "browser_responsive", args{"viewports": []string{"400x300"}})
	call(0, "audit_accessibility", args{"withRules": "label"})
	call(0, "audit_site", args{"withRules": "label", "maxPages": 1})
	call(0, "audit_seo", args{})
	call(0, "audit_links", args{})
	// A wait gives the whole page only if that is new to the series of commands.
	call(0, "browser_eval", args{"expression": `void setTimeout(() => location.search = "again", 300)`})
	call(0, "browser_wait_for", args{"url": "again", "text": "Shop"})
	call(0, "browser_scroll", args{"dy": 100})
	call(0, "browser_advanced_mode", args{"enable": true})
	call(0, "browser_emulate", args{"colorScheme": "dark"})
	call(0, "browser_mock", args{"mocks": []args{{"urlPattern": "**/api", "scenario": "empty"}}})
	maps.DeleteFunc(s, func(line string, _ bool) bool { return remark.MatchString(line) })

	// Programs read a session's report too.
	agent := person.Agent(t)
	runFailingSession(agent)
	folder := agent.OK("browser_session", args{"action": "end"}).Match(reportFolder)
	s.addShape("file", "report", decode[any](t, rig.ReadFile(t, filepath.Join(folder, "report.json"))))
}
