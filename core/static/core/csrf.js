// The CSRF token. Logging in changes it, in every tab at once, so it is read from the cookie for each request.

export function getCsrfToken() {
  const token = /(?:^|; )csrftoken=([a-zA-Z0-9]+)/.exec(document.cookie)?.[1];
  if (token) return token;
  // The cookies were cleared while the page was open, so the page's own token goes back in.
  const original = document.querySelector("meta[name=csrf-token]").content;
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API is missing on plain HTTP.
  document.cookie = `csrftoken=${original}; path=/; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;
  return original;
}
