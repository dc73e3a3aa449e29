// Says at once that a file is too large, where the server could only refuse it after a long wait.

for (const input of document.querySelectorAll("input[data-megabytes]")) {
  input.addEventListener("change", () => {
    const most = input.dataset.megabytes;
    input.setCustomValidity(input.files[0]?.size > most * 1e6 ? `That file is over ${most} MB. Choose a smaller one.` : "");
    input.reportValidity();
  });
}
