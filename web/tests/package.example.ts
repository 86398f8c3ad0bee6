// The manual's page, in the folder where tests/packaging/bindings has installed the npm tarball.
import { join } from "node:path";
import { expect, test } from "@playwright/test";

test("a page plays with the package", async ({ page }) => {
  const folder = process.env.SENTE_EXAMPLES ?? "";
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }),
  );
  await page.goto("http://localhost/play.html");
  await expect(page.locator("p")).toHaveText(/^(black|white|draw)$/, { timeout: 100_000 });
  await expect(page.locator("svg")).toBeVisible();
});
