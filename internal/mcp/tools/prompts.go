package tools

import (
	"fmt"
	"slices"
	"strings"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
)

var slowPage = dispatch.Prompt{
	Name:  "slow_page",
	Title: "Why is this page slow?",
	Doc:   "Find what makes a page slow, from the cheapest evidence to the dearest, in a background tab.",
	Text: func(url string, settings config.Settings) string {
		subject, open := promptPage(url)
		var field string
		if settings.CruxKey != "" {
			field = "If it is public, call browser_perf_field_data with its URL. Should real visitors fare well where your trace does not, " +
				"the trouble is this machine or network: say so."
		}
		steps := numbered(
			open,
			field,
			"Call browser_issues. A blocked or failed request can stall a page without a line in its console, and may be the whole answer.",
			`Trace one load: browser_perf_trace {action: "start", reload: true, autoStop: true}. `+
				`It wakes the hidden tab by itself, and saves a file that the action analyze reads again.`,
			"Go by the longest span of the LCP breakdown, and by its Cause and Fix lines. Time to first byte is the server's. "+
				"Resource load delay is an image that "+
				"was found late. Resource load time is its weight, which browser_network_requests shows. "+
				"Render delay is the blocking requests or long tasks listed below it. "+
				"What is marked as not measured is unknown, not fine.",
			"If CLS is not good, the trace says when the page moved. Watch it move: reload, then browser_screenshot with frames and intervalMs.",
			"If the complaint is about clicking or typing, turn on browser_advanced_mode, start a trace, do that, and stop it. "+
				"INP and the long tasks name the handler. Turn advanced mode off again.",
			`If it slows down only with use, call browser_perf_trace {action: "memory"} before and after repeating that use. `+
				`A rising heap is a lead, not proof of a leak.`,
		)

		return fmt.Sprintf("Find out why %s is slow. Stop as soon as the evidence names a cause.\n\n%s\n"+
			"Report the cause, the figures that show it, the fix, and whatever was not measured.", subject, steps)
	},
}

var accessibilityReview = dispatch.Prompt{
	Name:  "accessibility_review",
	Title: "Review this page's accessibility",
	Doc:   "Find a page's barriers with the automated checks, then by hand, and report what was and was not checked.",
	Text: func(url string, _ config.Settings) string {
		subject, open := promptPage(url)
		steps := numbered(
			open,
			"Take a snapshot, to be sure that this is the page meant and not a sign-in form. If it is one, ask the person with browser_tabs handoff.",
			`Call audit_accessibility {checks: ["axe", "screenReader", "keyboard"]}. Findings come worst first; follow the footer to further pages.`,
			`Before proposing a fix, read the element's markup: browser_read {format: "html", target: its ref or selector}.`,
			"Settle what is listed as undecided with a screenshot of the element. Say which you could not settle.",
			"Open the page's menus, dialogs and error states, and audit each with includeSelectors. A scan sees only what is shown.",
			`Call audit_accessibility {checks: ["matrix"]} for what fails only on a phone, in the dark theme or when zoomed.`,
			"If the whole site matters, call audit_site. Add to excludePathPatterns any link that changes data when it is merely opened.",
			"Judge what no rule can: whether alt text describes its image, headings outline the page, and errors say what to do.",
			"After a fix, check it with withRules, or with the earlier report as baseline.",
		)
		return fmt.Sprintf("Review the accessibility of %s.\n\n%s\n"+
			"Report the barriers worst first, each with whom it stops, where it is and its fix. "+
			"Then list what was not covered, and what a person must still try. "+
			"Never call the page accessible or conformant: automated checks find only part of the barriers.", subject, steps)
	},
}

// promptPage names a prompt's page, and gives the step that opens it, if it needs one.
func promptPage(url string) (subject, open string) {
	if url == "" {
		return "the page in your current tab", ""
	}
	return url, fmt.Sprintf("Open it: browser_navigate {url: %q}.", url)
}

// numbered lists the steps that are not empty.
func numbered(steps ...string) string {
	var text strings.Builder
	for i, step := range slices.DeleteFunc(steps, func(step string) bool { return step == "" }) {
		fmt.Fprintf(&text, "%d. %s\n", i+1, step)
	}
	return text.String()
}
