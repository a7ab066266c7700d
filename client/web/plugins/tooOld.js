/**
 * Tells a browser that cannot run the page so. It is ES5 and runs apart from the page's own script
 * and words, which such a browser may not even parse. docs/playing.md gives the same versions.
 */
(() => {
  var WORDS = {
    en: [
      "This browser is too old",
      "Update it, or open the link on another device. Kabal needs iOS or Safari 15.4, Chrome or Edge 105, Firefox 121, or newer.",
    ],
    nb: [
      "Denne nettleseren er for gammel",
      "Oppdater den, eller åpne lenken på en annen enhet. Kabal trenger iOS eller Safari 15.4, Chrome eller Edge 105, Firefox 121 eller nyere.",
    ],
  };

  function isNewEnough() {
    try {
      return (
        [].at &&
        [].findLast &&
        Object.hasOwn &&
        HTMLDialogElement.prototype.showModal &&
        CSS.supports("translate", "1px") &&
        CSS.supports("selector(:has(*))")
      );
    } catch (_) {
      return false;
    }
  }

  function refuse() {
    var page = document.getElementById("page");
    var notice = document.createElement("main");
    var isNorwegian = /^(nb|nn|no)\b/i.test(navigator.language);
    if (!page) return;
    (isNorwegian ? ["nb", "en"] : ["en", "nb"]).forEach((language, nth) => {
      [nth ? "h2" : "h1", "p"].forEach((tag, part) => {
        var line = notice.appendChild(document.createElement(tag));
        line.lang = language;
        line.textContent = WORDS[language][part];
        line.style.marginTop = part ? "0.75em" : "2em";
      });
    });
    notice.style.cssText = "max-width: 32em; margin: auto; padding: 1em 1.5em";
    page.parentNode.replaceChild(notice, page);
  }

  function refuseUnparsed(event) {
    var script = document.querySelector("script[type=module]");
    if (event.error instanceof SyntaxError && event.filename === script.src) refuse();
  }

  if (!isNewEnough()) refuse();
  // The page's script is parsed after this one has run, and before the document is ready.
  addEventListener("error", refuseUnparsed);
  addEventListener("DOMContentLoaded", () => removeEventListener("error", refuseUnparsed));
})();
