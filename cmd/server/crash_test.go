package main

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"computatrix/bench"
)

func bodyOf(response *http.Response, err error) string {
	defer must(response, err).Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

// nextFrame returns the tick of the next frame, and notes any status on the way.
func nextFrame(t *testing.T, conn *websocket.Conn, news *bench.News) int {
	for {
		kind, message, err := conn.Read(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if kind == websocket.MessageBinary {
			return int(binary.LittleEndian.Uint32(message))
		}
		if err := json.Unmarshal(message, news); err != nil {
			t.Fatal(err)
		}
	}
}

func TestKillLosesNothingSavedAndAtMostTwoSecondsOfABench(t *testing.T) {
	data, browser := t.TempDir(), newBrowser()
	command, address := start(t, data)
	conn := connect(t, browser, address)
	var news bench.News
	began := nextFrame(t, conn, &news)
	if err := conn.Write(t.Context(), websocket.MessageText, []byte(`{"event": {"lesion": ["L2.FAS"]}}`)); err != nil {
		t.Fatal(err)
	}
	reached := began
	for reached < began+3500 {
		reached = nextFrame(t, conn, &news)
	}
	link := strings.TrimPrefix(bodyOf(browser.Post(address+"/hexapod/link", "", nil)), address)
	bodyOf(browser.PostForm(address+"/hexapod/saved", url.Values{"title": {"Just in time"}}))
	if err := command.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = command.Wait()

	_, address = start(t, data)
	news = bench.News{}
	if resumed := nextFrame(t, connect(t, browser, address), &news); resumed < reached-2000 || news.Status.Lesions["L2.FAS"] != 1 {
		t.Errorf("killed at tick %d, it resumed at %d with %+v", reached, resumed, news.Status)
	}
	if list := bodyOf(browser.Get(address + "/hexapod/saved")); !strings.Contains(list, "Just in time") {
		t.Errorf("the saved list is %s", list)
	}
	if page := bodyOf(newBrowser().Get(address + link)); !strings.Contains(page, "Periplaneta") {
		t.Errorf("the link gives %.200s", page)
	}
}
