// The page about several sources, or about one team's part of them.

import { drawBreakdown } from "./breakdown.js";
import { drawDialog } from "./dialog.js";
import { drawFindings } from "./findings.js";
import { drawHeadlines } from "./headlines.js";
import { drawHoldings } from "./holdings.js";
import { drawIssues } from "./issues.js";
import { drawMasthead } from "./masthead.js";
import { drawModels } from "./models.js";
import { drawResolved } from "./resolved.js";
import { drawMap } from "./treemap.js";
import { drawTrends } from "./trends.js";

drawHeadlines();
drawBreakdown();
drawFindings();
drawHoldings();
drawMap();
drawTrends();
drawResolved();
drawModels();
drawIssues();
drawMasthead();
drawDialog();
