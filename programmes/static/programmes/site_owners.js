// Choosing a role fills in its holder at each site. An owner who was typed in stays.
const role = document.querySelector("select[name=role]");
role?.addEventListener("change", () => {
  const proposals = JSON.parse(document.getElementById("proposals").textContent);
  for (const row of document.querySelectorAll(".site-owner")) {
    const [name, email] = row.querySelectorAll("input");
    const holds = (owner) => name.value === (owner.name ?? "") && email.value === (owner.email ?? "");
    const holders = Object.values(proposals).map((bySite) => bySite[row.dataset.site]);
    if (![{}, ...holders].some(holds)) continue;
    const owner = proposals[role.value]?.[row.dataset.site] ?? {};
    name.value = owner.name ?? "";
    email.value = owner.email ?? "";
  }
});
