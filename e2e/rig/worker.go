package rig

import (
	"fmt"
	"testing"
)

// StopWorker has Chrome stop the extension's worker, as it does to save memory, once storage.session holds the text.
// It returns when a new worker has linked up.
func (p *Person) StopWorker(t testing.TB, saved string) {
	t.Helper()
	worker := p.Worker(t)
	worker.Until(fmt.Sprintf(`chrome.storage.session.get(null).then((all) => self.isSaved = JSON.stringify(all).includes(%q)) && self.isSaved`, saved))
	before := fmt.Sprint(p.Dir().Sockets())
	p.CDP(t, "Target.closeTarget", Args{"targetId": worker.target().TargetID}, nil)
	Eventually(t, "a new worker to link up", func() bool {
		sockets := p.Dir().Sockets()
		return len(sockets) > 0 && fmt.Sprint(sockets) != before
	})
}
