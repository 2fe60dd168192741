// The GM's screen.
import { shelf } from "../api.js";
import { enableBoard } from "../board.js";
import { hear, on, one } from "../dom.js";
import { enableForms } from "../forms.js";
import { enableAfterwards } from "../gm/afterwards.js";
import { enableBrief } from "../gm/brief.js";
import { enableCurtain } from "../gm/curtain.js";
import { enableDownloads } from "../gm/downloads.js";
import { enableDrawer } from "../gm/drawer.js";
import { enableImports } from "../gm/imports.js";
import { enableLines } from "../gm/lines.js";
import { enableMenu } from "../gm/menu.js";
import { enablePanels } from "../gm/panels.js";
import { enableScenario } from "../gm/scenario.js";
import { enableSearch } from "../gm/search.js";
import { enableWriting } from "../gm/writing.js";
import { show } from "../modal.js";
import { enableQuitting } from "../quitting.js";
import { enableSheets } from "../sheets.js";
import { follow } from "../stream.js";
import { enableTabs } from "../tabs.js";

const kept = shelf("sessionStorage");
const { campaign } = document.body.dataset;

// The GM's link outlives a change of campaign, and this page's buttons must not act on another.
hear("drawn", (parts) => parts.campaign && parts.campaign !== campaign && location.reload());
hear("tab", (name) => kept.set(`tab ${campaign}`, name));
on("click", "[data-shows]", (button) => show(one(`#${button.dataset.shows}`)));
on("change", "[data-submits]", (control) => control.form.requestSubmit());

enableCurtain();
enableAfterwards();
enableTabs(kept.get(`tab ${campaign}`) ?? "play");
enableForms();
enableBoard();
enablePanels();
enableSheets();
enableDrawer();
enableScenario();
enableImports();
enableSearch();
enableWriting();
enableDownloads();
enableLines();
enableBrief();
enableMenu();
enableQuitting();
follow();
