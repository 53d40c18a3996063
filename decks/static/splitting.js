// Tells the server where to split a clause. It gets the words, since browsers and Python count letters differently.
const { text, rest, split } = document.getElementById("clause").elements;

split.addEventListener("click", () => (rest.value = text.value.slice(text.selectionStart)));
