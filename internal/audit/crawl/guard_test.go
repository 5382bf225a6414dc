package crawl

import (
	"slices"
	"strings"
	"testing"

	"offstage/internal/audit/findings"
	"offstage/internal/wire"
)

func TestGuard(t *testing.T) {
	const site = "https://site.test"
	guard, err := NewGuard([]string{"^/admin/", "!^/help/"})
	if err != nil {
		t.Fatal(err)
	}
	guard.Home = site + "/how-to-delete"
	guard.Learn([]wire.Link{
		{Written: "x", URL: site + "/session/end", Text: "Log out"}, {Written: "x", URL: site + "/posts/1", Acts: true},
		{Written: "x", URL: site + "/blog/7", Text: "How to delete a branch in Git"},
		{Written: "#", URL: site + "/list#", Text: "Delete", Here: true},
		{Written: "/", URL: site + "/", Text: "Sign out"},
		{Written: "x", URL: site + "/lists#remove", Text: "list.remove()"}, {Written: "x", URL: site + "/lists", Text: "Lists"},
		{Written: "x", URL: site + "/posts/2", Text: "Delete", Acts: true}, {Written: "x", URL: site + "/posts/2", Text: "My trip"},
		{Written: "x", URL: site + "/sets#remove", Text: "set.remove()"},
		{Written: "x", URL: site + "/row/3", Text: "Delete"}, {Written: "x", URL: site + "/row/3", Text: "Yes"},
	})
	allowed := strings.Fields("/ /list /how-to-delete /icons/delete.svg /blog/7 /catalog-outlet /design-office /deleted-scenes " +
		"/help/delete-account /about/admin/ /sale?off=50% /lists /lists#remove /posts/2")
	forbidden := strings.Fields("/logout /users/sign_out /Account/LogOff /?action=log%6Fut /deleteItem /a/1/delete /unsubscribe?u=1 " +
		"/#/signout /session/end#top /posts/1 /ADMIN/a /item?do=delete&at=50% /logout#100% /sets /row/3 /post?action=trash /post?do=hide&_wpnonce=1")
	for _, path := range slices.Concat(allowed, forbidden) {
		if guard.Forbids(site+path) != slices.Contains(forbidden, path) {
			t.Errorf("wrong about %s", path)
		}
	}
	var report findings.Report
	if guard.Account(&report); len(report.Gaps) != 1 || !strings.Contains(report.Gaps[0], "/row/3") || strings.Contains(report.Gaps[0], "/session") {
		t.Errorf("only what a label alone forbids is a gap, but got %q", report.Gaps)
	}
	if _, err := NewGuard([]string{"(open"}); err == nil || !strings.Contains(err.Error(), "(open") {
		t.Errorf("got %v", err)
	}
}

func TestNormal(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://Site.test:443": "https://site.test/", "http://u:p@site.test/a?b#c": "http://site.test/a?b",
		"http://site.test/#/orders": "http://site.test/#/orders", "mailto:a@site.test": "",
	} {
		if got := Normal(address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}
