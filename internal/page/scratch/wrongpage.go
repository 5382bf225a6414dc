package scratch

import (
	"fmt"
	"net/http"

	"offstage/internal/browser"
	"offstage/internal/page/navigate"
	"offstage/internal/reply"
)

// landing is how a tab's last Load ended.
type landing struct {
	asked, reached string
	status         int
}

// WrongPage says why the page that Load brought up may not be the one that was asked for, or nothing. An error page or a
// sign-in form has little wrong with it, and that must not read as a pass.
func WrongPage(tab *browser.Tab) string {
	switch last := browser.Local[landing](tab); {
	case last.reached != tab.Info().URL:
	case last.status >= http.StatusBadRequest:
		return fmt.Sprintf("%s answered HTTP %d", reply.URL(last.asked), last.status)
	case navigate.LeadsToSignIn(last.asked, last.reached):
		return reply.URL(last.asked) + " led to a sign-in page"
	}
	return ""
}
