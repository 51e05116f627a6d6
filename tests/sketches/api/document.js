// The stand-ins for the browser's document and storage.
function setup() {
  const node = document.createElement("input");
  node.id = "speed";
  node.type = "range";
  node.value = 250;
  node.classList.add("wide", "red");
  node.setAttribute("data-top-speed", 3);
  same(document.querySelector(".wide"), null);
  document.body.appendChild(node);
  same([document.getElementById("speed").value, select("#speed").value(), node.dataset.topSpeed], ["100", 100, "3"]);
  same([document.querySelectorAll("input.red[type=range]").length, node.parentElement.tagName], [1, "BODY"]);
  node.remove();
  same(document.getElementsByClassName("wide").length, 0);

  localStorage.setItem("best", 12);
  same([localStorage.getItem("best"), localStorage.getItem("worst")], ["12", null]);
  localStorage.clear();
  same(localStorage.length, 0);
  same([screen.width, screen.height, navigator.language], [720, 400, "en-US"]);
  same([getURL(), getURLPath(), getURLParams()], ["http://localhost/index.html", ["index.html"], {}]);
}
