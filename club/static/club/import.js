// The import page: a long wait, a preview that goes out of date, and passwords that are shown only once.

const preview = document.getElementById("preview");
const emptyPreview = preview.firstElementChild;

// Hashing the passwords of a large class takes longer than the shell waits. This listener runs after the shell's.
addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-patient]")) detail.timeout = 0;
});

// A preview of an earlier list must not be confirmed by mistake. One that was sent stays, since it may be sent again.
for (const change of ["input", "reset"]) {
  preview.previousElementSibling.addEventListener(change, () => {
    if (!preview.querySelector("[data-sent]")) preview.replaceChildren(emptyPreview);
  });
}

addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches("[data-patient]")) target.dataset.sent = "";
});

addEventListener("click", ({ target }) => {
  if (target.closest("[data-saves]")) target.closest("[data-unsaved]")?.removeAttribute("data-unsaved");
  if (target.id === "print") print();
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved], [data-sent]")) event.preventDefault();
});
