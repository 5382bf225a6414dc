package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestAnEditorThatCutsALongLineSaysSo(t *testing.T) {
	const cut = "or parts of a long one, are in the page"
	agent := rig.Begin(t)
	for _, editor := range []string{"codemirror", "ace", "monaco"} {
		agent.Visit(`<script>startingText = "x ".repeat(30000) + "NEEDLE"</script>` + agent.Site.ServeApp(editor))
		agent.OK("browser_read", nil, cut)
		agent.OK("browser_find", args{"text": "elsewhere"}, "Nothing matches", cut)
	}
}
