// Package upload keeps the images that users send.
//
// An image is named by the hash of its bytes and never changes, so that it can
// be cached for good and a frozen game or a finished match can point to it.
package upload

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"regexp"
	"time"

	_ "golang.org/x/image/webp" // registers the format

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// Prefix begins the path of every image.
const Prefix = "/static/"

// DefaultMiB is how much one user's images may take up, unless the Service is told otherwise.
const DefaultMiB = 256

// leastBytes is the least that a user's images count for on average, which bounds their number too.
const leastBytes = 32 << 10

// maxSide keeps a small file from unpacking to gigabytes in a player's browser.
const maxSide = 8192

// A Kind is a use of images, with its own folder and size limit.
type Kind struct {
	folder   string
	MaxBytes int64
}

// The kinds of image.
var (
	Avatar    = Kind{"avatars", 2 << 20}
	RuleImage = Kind{"rule-images", 4 << 20}
)

var (
	errUnknown = refusal.New(refusal.Unknown, "unknown_image", "There is no such image.")

	extensions = map[string]string{"png": "png", "jpeg": "jpg", "webp": "webp"}
	ownPath    = regexp.MustCompile(`^` + Prefix + `([\w-]+/)*[\w-]+\.\w+$`)
)

// IsPath reports whether url can only lead to an image on this server.
func IsPath(url string) bool { return ownPath.MatchString(url) }

// Service stores images.
type Service struct {
	// MaxMiB bounds one user's images; zero is DefaultMiB. Set it before using the Service.
	MaxMiB int

	db *store.DB
}

// New returns a Service.
func New(db *store.DB) *Service { return &Service{db: db} }

// Put stores an image and returns its path. The bytes alone decide its format.
func (s *Service) Put(ctx context.Context, ownerID string, kind Kind, content []byte) (string, error) {
	if int64(len(content)) > kind.MaxBytes {
		return "", refusal.New(refusal.TooLarge, "too_large", "The image is larger than %d MiB.", kind.MaxBytes>>20)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil || extensions[format] == "" {
		return "", refusal.New(refusal.Malformed, "invalid_image", "The file is not a PNG, JPEG or WebP image.")
	}
	if max(size.Width, size.Height) > maxSide {
		return "", refusal.New(refusal.TooLarge, "too_large", "The image is more than %d pixels wide or high.", maxSide)
	}
	sum := sha256.Sum256(content)
	path := fmt.Sprintf("%s%s/%x.%s", Prefix, kind.folder, sum[:16], extensions[format])
	return path, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.Exec(ctx, `INSERT INTO uploads (path, media_type, created_at, content) VALUES ($1, $2, $3, $4) ON CONFLICT (path) DO NOTHING`,
			path, "image/"+format, time.Now().UnixMilli(), content); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `INSERT INTO upload_holders (user_id, path) VALUES ($1, $2) ON CONFLICT DO NOTHING`, ownerID, path); err != nil {
			return err
		}
		return s.checkQuota(ctx, tx, ownerID)
	})
}

// checkQuota undoes a write that leaves a user with too much, or that a deletion of their account has overtaken.
func (s *Service) checkQuota(ctx context.Context, tx *store.Tx, userID string) error {
	if _, err := account.Get(ctx, tx, userID); err != nil {
		return err
	}
	var images, size int64
	err := tx.QueryRowContext(ctx, `SELECT COUNT(*), SUM(LENGTH(content)) FROM upload_holders JOIN uploads USING (path) WHERE user_id = $1`,
		userID).Scan(&images, &size)
	if most := int64(cmp.Or(s.MaxMiB, DefaultMiB)); max(size, images*leastBytes) > most<<20 {
		return refusal.New(refusal.Conflict, "pictures_quota", "Your pictures may take up %d MiB. Ask the server's operator for more.", most)
	}
	return err
}

// Get returns the image at path.
func (s *Service) Get(ctx context.Context, path string) (content []byte, mediaType string, err error) {
	if !IsPath(path) {
		return nil, "", errUnknown
	}
	err = s.db.QueryRowContext(ctx, `SELECT content, media_type FROM uploads WHERE path = $1`, path).Scan(&content, &mediaType)
	return content, mediaType, store.OrMissing(err, errUnknown)
}

// Transfer gives one user's images to another.
func (s *Service) Transfer(ctx context.Context, tx *store.Tx, fromID, toID string) error {
	return tx.ExecEach(ctx, []string{
		`DELETE FROM upload_holders WHERE user_id = $1 AND path IN (SELECT path FROM upload_holders WHERE user_id = $2)`,
		`UPDATE upload_holders SET user_id = $2 WHERE user_id = $1`,
	}, fromID, toID)
}
