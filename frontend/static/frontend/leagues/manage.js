import { bindSharing } from "../site/share.js";

bindSharing();
