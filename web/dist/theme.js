// This runs before the page is first painted, so that a chosen theme never flashes the other. It is a file because the
// page's Content-Security-Policy allows no inline script.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
