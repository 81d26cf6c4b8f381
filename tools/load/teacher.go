package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"time"
)

// class is where its teacher runs it, and the code that joins it.
type class struct{ path, code string }

var (
	wallPage = regexp.MustCompile(`(?s)data-glances="(/teach/[^/]+)/glances".*id="class-code"[^>]*>(\w+)`)
	tile     = regexp.MustCompile(`data-seat="([^"]+)"`)
)

func (b *browser) openClass(ctx context.Context) (class, error) {
	page, err := b.fetch(ctx, "/teach/classes", url.Values{"name": {"Lecture hall"}})
	found := wallPage.FindStringSubmatch(page)
	if found == nil {
		return class{}, errors.Join(err, errors.New("the wall shows no code"))
	}
	return class{found[1], found[2]}, nil
}

// watchBoard and watchTiles ask what an open wall asks.
func (b *browser) watchBoard(ctx context.Context, c class) error {
	return every(ctx, time.Second, func() error {
		_, err := b.fetch(ctx, c.path+"/board", nil)
		return err
	})
}

func (b *browser) watchTiles(ctx context.Context, c class) error {
	const onScreen = 32
	board, err := b.fetch(ctx, c.path+"/board", nil)
	if err != nil {
		return err
	}
	seats := url.Values{}
	for _, found := range tile.FindAllStringSubmatch(board, onScreen) {
		seats.Add("seat", found[1])
	}
	return every(ctx, 66*time.Millisecond, func() error {
		_, err := b.fetch(ctx, c.path+"/glances?"+seats.Encode(), nil)
		return err
	})
}

// vitals is the server's own account of itself.
type vitals struct {
	Goroutines int     `json:"goroutines"`
	HeapMB     float64 `json:"heap_mb"`
}

func (b *browser) vitals(ctx context.Context) (v vitals, err error) {
	text, err := b.fetch(ctx, "/teach/vitals", nil)
	if err == nil {
		err = json.Unmarshal([]byte(text), &v)
	}
	return v, err
}
