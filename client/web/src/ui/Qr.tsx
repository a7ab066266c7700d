import { useEffect, useState } from "preact/hooks";
import type { QrPicture } from "../wire/api";
import { api } from "../wire/http";

const RETRY_MS = 3000;

/** A link as a QR code. The link may hold a secret, so it goes in a body and not in an address. */
export function Qr({ link, alt }: { link: string; alt: string }) {
  const [drawn, setDrawn] = useState<{ link: string; picture: string }>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    api<QrPicture>("/api/qr", "POST", { link }).then(
      ({ picture }) => wanted && setDrawn({ link, picture }),
      () => setTimeout(() => wanted && setTries(tries + 1), RETRY_MS),
    );
    return () => {
      wanted = false;
    };
  }, [link, tries]);
  // Blank meanwhile, so that nothing moves when it comes.
  const blank = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>";
  return (
    <img src={drawn?.link === link ? drawn.picture : blank} alt={alt} width={160} height={160} />
  );
}
