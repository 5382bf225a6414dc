package rig

import (
	"errors"
	"fmt"
	"testing"

	"offstage"
)

const popupURL = offstage.ExtensionOrigin + "/extension/popup.html"

// Popup is the extension's popup, opened from the toolbar.
type Popup struct{ *Page }

// Popup has the person open it.
func (p *Person) Popup(t testing.TB) Popup {
	t.Helper()
	_, err := p.openPopup()
	Must(t, err)
	return Popup{p.PageAt(t, popupURL)}
}

func (p *Person) openPopup() (popup Target, err error) {
	isDrawn := func() bool {
		if popup, err = p.find("page", popupURL); err != nil {
			if worker, err := p.find("service_worker", offstage.ExtensionOrigin); err == nil {
				_, _ = p.devtools.evaluate(worker.TargetID, "chrome.action.openPopup()")
			}
			return false
		}
		value, _ := p.devtools.evaluate(popup.TargetID, `document.getElementById("agents").childElementCount > 0`)
		return string(value) == "true"
	}
	if !eventually(isDrawn) {
		return popup, errors.Join(errors.New("the popup did not open"), err)
	}
	return popup, nil
}

// pair enters the pairing code in the popup.
func (p *Person) pair() error {
	popup, err := p.openPopup()
	if err != nil {
		return err
	}
	if _, err := p.devtools.evaluate(popup.TargetID, submitting("pair", p.PairingCode)); err != nil {
		return err
	}
	if !eventually(func() bool {
		value, _ := p.devtools.evaluate(popup.TargetID, `document.getElementById("headline").textContent`)
		return string(value) == `"Paired, and waiting"`
	}) {
		return errors.New("the popup did not take the pairing code")
	}
	_, _ = p.devtools.evaluate(popup.TargetID, "close()")
	if !eventually(p.isAtRest) {
		return errors.New("the person's page did not get the focus back")
	}
	return nil
}

// Press presses the button whose label begins with the text, once there is one.
func (p Popup) Press(label string) {
	p.t.Helper()
	button := fmt.Sprintf(`[...document.querySelectorAll("button")].find((button) => (button.ariaLabel ?? button.textContent).startsWith(%q))`, label)
	p.Until(button)
	p.Eval(button + ".click()")
}

// Submit fills in and sends the form addSite, rename or pair.
func (p Popup) Submit(form, text string) {
	p.t.Helper()
	p.Eval(submitting(form, text))
}

func submitting(form, text string) string {
	return fmt.Sprintf(`{
		const form = document.getElementById(%q);
		form.closest("details").open = true;
		form[0].value = %q;
		form.requestSubmit();
	}`, form, text)
}

// SetAccess sets a site, or "All other sites", to allow, ask, readOnly or block.
func (p Popup) SetAccess(site, access string) {
	p.t.Helper()
	choice := fmt.Sprintf(`document.querySelector('select[aria-label=%q]')`, site)
	if p.Eval("!"+choice) == true {
		p.Submit("addSite", site)
		p.Until(choice)
	}
	p.Eval(fmt.Sprintf(`%[1]s.value = %[2]q; %[1]s.dispatchEvent(new Event("change"))`, choice, access))
	p.Until(fmt.Sprintf(`%s.querySelector("[selected]").value === %q`, choice, access))
}

// Shows waits for the popup to show the text.
func (p Popup) Shows(text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf(`document.body.innerText.toLowerCase().includes(%q.toLowerCase())`, text))
}
