// The page about one source.

import { drawDialog } from "./dialog.js";
import { drawFindings } from "./findings.js";
import { drawHeadlines } from "./headlines.js";
import { drawHoldings } from "./holdings.js";
import { drawIssues } from "./issues.js";
import { drawMasthead } from "./masthead.js";
import { drawModels } from "./models.js";
import { drawResolved } from "./resolved.js";
import { drawSizes } from "./sizes.js";
import { drawMap } from "./treemap.js";
import { drawTrends } from "./trends.js";

drawHeadlines();
drawFindings();
drawHoldings();
drawMap();
drawSizes();
drawTrends();
drawResolved();
drawModels();
drawIssues();
drawMasthead();
drawDialog();
