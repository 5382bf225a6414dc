package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestASentenceIsFoundAsItIsRead(t *testing.T) {
	agent := rig.Open(t, `<p>Please <a href="#">contact support</a> today, or read <a href="#">the guide</a>.</p>
		<ul><li>I agree to<br>the terms</ul><h3><button style="display: flex">Delivery</button></h3>
		<h2>Ask <a href="#">the team</a> first</h2><p>We co&shy;operate.</p><p>Jam <del>$20</del></p>`)
	for sought, line := range map[string]string{
		"Please contact support": `"Please contact support" [ref=`,
		"/support today/":        `"contact support today, or read" [ref=`,
		"read the guide.":        `"today, or read the guide." [ref=`,
		"to the terms":           `"I agree to the terms" [ref=`,
		"Ask the team":           `heading "Ask the team first"`,
		"contact support":        `link "contact support"`,
		"Jam $20":                `"Jam ~~$20~~"`,
		"cooperate":              `"We cooperate."`,
	} {
		agent.OK("browser_find", args{"text": sought}, "1 match", line)
	}
	agent.OK("browser_read", nil, "### Delivery")
	agent.OK("browser_find", args{"text": "/Please.*operate/"}, "Nothing matches")
}
