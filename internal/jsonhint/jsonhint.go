// Package jsonhint says what a Go type expects of JSON, for messages to people who write it by hand.
package jsonhint

import (
	"reflect"
	"strings"
)

// Needed describes the values that decode into a type.
func Needed(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int, reflect.Int64:
		return "a whole number, with no quotes or point"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a text in quotes"
	case reflect.Slice:
		return "a list in square brackets"
	}
	return "an object in braces"
}

// Keys returns those that the tags of some struct types name.
func Keys(types ...reflect.Type) (keys []string) {
	for _, t := range types {
		for _, field := range reflect.VisibleFields(t) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
