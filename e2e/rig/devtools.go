package rig

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// devtools is the rig's own line to Chromium. It shows no banner and wakes no tab.
type devtools struct {
	socket *websocket.Conn

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan answer
}

type answer struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
}

// Target is a tab, frame or worker as Chromium lists it.
type Target struct {
	TargetID, Type, URL string
	// Attached is set while any debugger is attached, which the rig's own is only within a call.
	Attached bool
}

func dialDevtools(profile string) (*devtools, error) {
	var address []string
	if !eventually(func() bool {
		data, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		address = strings.Fields(string(data))
		return len(address) == 2
	}) {
		return nil, errors.New("Chromium opened no debugging port")
	}
	socket, response, err := websocket.DefaultDialer.Dial("ws://127.0.0.1:"+address[0]+address[1], nil)
	if err != nil {
		return nil, err
	}
	_ = response.Body.Close()
	d := &devtools{socket: socket, waiting: map[int]chan answer{}}
	go d.read()
	return d, nil
}

func (d *devtools) read() {
	for {
		var message answer
		if d.socket.ReadJSON(&message) != nil {
			return
		}
		d.mu.Lock()
		if answers, ok := d.waiting[message.ID]; ok {
			delete(d.waiting, message.ID)
			answers <- message
		}
		d.mu.Unlock()
	}
}

func (d *devtools) call(session, method string, params Args, result any) error {
	answers := make(chan answer, 1)
	d.mu.Lock()
	d.lastID++
	d.waiting[d.lastID] = answers
	err := d.socket.WriteJSON(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitzero"`
		Method  string `json:"method"`
		Params  Args   `json:"params,omitzero"`
	}{d.lastID, session, method, params})
	d.mu.Unlock()
	if err != nil {
		return err
	}
	select {
	case got := <-answers:
		if got.Error != nil {
			return fmt.Errorf("%s: %s", method, got.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(got.Result, result)
	case <-time.After(patience):
		return fmt.Errorf("%s: no answer", method)
	}
}

func (d *devtools) targets() ([]Target, error) {
	var listed struct{ TargetInfos []Target }
	err := d.call("", "Target.getTargets", nil, &listed)
	return listed.TargetInfos, err
}

// attached runs work in a session on the target, and detaches again.
func (d *devtools) attached(target string, work func(session string) error) error {
	var session struct{ SessionID string }
	if err := d.call("", "Target.attachToTarget", Args{"targetId": target, "flatten": true}, &session); err != nil {
		return err
	}
	defer func() { _ = d.call("", "Target.detachFromTarget", Args{"sessionId": session.SessionID}, nil) }()
	return work(session.SessionID)
}

func (d *devtools) evaluate(target, expression string) (value json.RawMessage, err error) {
	var evaluated struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	err = d.attached(target, func(session string) error {
		return d.call(session, "Runtime.evaluate", Args{"expression": expression, "returnByValue": true, "awaitPromise": true}, &evaluated)
	})
	if err == nil && evaluated.ExceptionDetails != nil {
		err = errors.New(evaluated.ExceptionDetails.Exception.Description)
	}
	if evaluated.Result.Value == nil {
		return json.RawMessage("null"), err
	}
	return evaluated.Result.Value, err
}
