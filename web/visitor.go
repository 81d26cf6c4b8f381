package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"regexp"
)

const (
	visitorCookie = "computatrix_visitor"
	cookieSeconds = 365 * 24 * 3600
)

// wellFormed matches what rand.Text makes.
var wellFormed = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

type visitorKey struct{}

// visitorOf is the secret that names this browser's benches.
func visitorOf(r *http.Request) string {
	visitor, _ := r.Context().Value(visitorKey{}).(string)
	return visitor
}

func cookieVisitor(r *http.Request) (string, bool) {
	cookie, err := r.Cookie(visitorCookie)
	if err != nil || !wellFormed.MatchString(cookie.Value) {
		return "", false
	}
	return cookie.Value, true
}

// welcome gives a new browser its cookie, and renews that of a known one.
func welcome(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor, known := cookieVisitor(r)
		if !known {
			visitor = rand.Text()
		}
		// Not Secure, since a class reaches the server over plain http.
		http.SetCookie(w, &http.Cookie{
			Name: visitorCookie, Value: visitor, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitorKey{}, visitor)))
	})
}

const needsCookies = "Computatrix keeps your bench by a cookie; allow cookies for this site and reload the page"

// known admits only browsers that have been welcomed.
func known(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor, ok := cookieVisitor(r)
		if !ok {
			http.Error(w, needsCookies, http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitorKey{}, visitor)))
	})
}
