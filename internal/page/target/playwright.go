package target

import (
	"regexp"

	"offstage/internal/fault"
	"offstage/internal/reply"
)

const (
	quoted     = `(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`
	textPseudo = `:(?:has-text|has-exact-text|text|text-is)`
	// itself begins CSS that narrows the matches so far, as it does in Playwright.
	itself = ":scope"
)

var (
	quotedText   = regexp.MustCompile(`(?s)^` + quoted + `$`)
	narrowedRole = regexp.MustCompile(`(?s)^(role=\s*[A-Za-z]+(?:\[.*?\])?)((?::visible|` + textPseudo + `\(\s*` + quoted + `\s*\))+)$`)
	visibilities = map[string]string{"visible=true": itself + ":visible", "visible=false": itself + ":not(:visible)"}
)

// refusals are Playwright's forms that have no meaning here. A position among the matches has none across frames, and
// a parent would differ from Playwright's, because text= means the control around the text.
var refusals = []struct {
	form   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^nth=|^:nth-match\(`), `Matches have no order, since they may be in several frames. Leave it out to get a list ` +
		`of them with their refs, or narrow the target, as in tr:has-text("Kim") >> text=Edit or li:last-child.`},
	{regexp.MustCompile(`^(xpath=|\.\.|\(*\.?//)`), `There is no XPath. Name a parent by what it holds, ` +
		`as in tr:has-text("Kim") or div:has(> :text("Kim")).`},
	{regexp.MustCompile(`^(?:[^"']|` + quoted + `)*(?:` + textPseudo + `\(\s*/.+/[a-z]*\s*\)|:text-matches\()`),
		`CSS takes words in quotes and no regex. Write tr:has-text("kim"), which ignores case, or role=row[name=/kim/i] or text=/kim/i.`},
	{regexp.MustCompile(`^(id|data-test-?id|data-test)=`), `Write an attribute as CSS, as in [data-testid="save"].`},
	{regexp.MustCompile(`^role=\s*\w+\s*(?:\[\s*name\s*=\s*` + quoted + `\s*i?\s*\])?` +
		`\[\s*(?:checked|disabled|exact|expanded|include-hidden|level|pressed|selected)\b`),
		`A role takes only a name. Write a state or a level as CSS, as in input:checked, [aria-expanded="true"] or h2.`},
	{regexp.MustCompile(`^visible=`), `It must be true or false and follow a target, as in button >> visible=true.`},
}

// refuse says what to write instead of a link in one of those forms.
func refuse(link string) error {
	for _, refusal := range refusals {
		if refusal.form.MatchString(link) {
			return fault.New(fault.BadArgs, "%s is not supported in a target. %s", reply.Quote(link, 200), refusal.advice)
		}
	}
	return nil
}

// withNarrowings turns visible=true, and the pseudo-classes after a role, into links of CSS.
func withNarrowings(links []string) (all []string) {
	for i, link := range links {
		switch role := narrowedRole.FindStringSubmatch(link); {
		case role != nil:
			all = append(all, role[1], itself+role[2])
		case i > 0 && visibilities[link] != "":
			all = append(all, visibilities[link])
		default:
			all = append(all, link)
		}
	}
	return all
}
