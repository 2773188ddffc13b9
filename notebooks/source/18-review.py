# %% [raw]
# tables = ["golf"]

# %% [markdown] tags=["en"]
r"""
# 18 · Review

Could you still do it next week, with the book shut?

Rereading feels like learning, but only answering shows what you know. This lesson teaches nothing new. It brings back what you missed, sets a mock exam, and puts the formulas on one page. Come back to it every day or two, from lesson 01 on.

## 1. What is due

Whatever you miss, in a lesson or an exam, comes back here as a fresh problem, mixed with those of other lessons. It is due at once. Each time that you solve it when it is due, the wait grows: 1 day, then 3, 7 and 21. Solve it after that, and it stays away; miss it, and it starts again.
"""

# %% [markdown] tags=["zh"]
r"""
# 18 · 复习

过一个星期，合上书，这些题你还会做吗？

反复看书容易觉得自己都懂了，动手做题才知道是不是真会。本课不讲新内容，只做三件事：重练做错的题，做模拟试卷，把公式汇总成一页。从第 01 课起，就可以每隔一两天来一次。

## 1. 今天该复习什么

课后练习和模拟考试中做错的知识点，都会换一道新题回到这里，并与其他各课的题目穿插在一起。做错的当天就可以复习；此后每按期做对一次，间隔就拉长一些，依次为 1 天、3 天、7 天和 21 天。最后一次也做对，它就不再出现；中途做错，则从头再来。
"""

# %%
import dtviz as dt

dt.language("en")
dt.review()

# %% tags=["claims"]
from dtviz.classroom.study.schedule import GAPS

assert GAPS == (0, 1, 3, 7, 21)

# %% [markdown] tags=["en"]
r"""
## 2. A mock exam

First warm up. Before each step of this tree, say aloud which node comes next, what is worked out there, and why it splits or stops.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 模拟考试

先热热身。下面这棵树每走一步之前，请先说出：接下来轮到哪个结点，要算哪些量，它为什么继续划分或者停止。
"""

# %%
golf = dt.load("golf")
dt.explore(dt.grow(golf, "play"), step=0)

# %% [markdown] tags=["en"]
r"""
Now the paper: concept questions, short calculations and one whole problem. As in a real exam, nothing is marked until the end. Then you are told which sections to reread, and what you missed joins your review.

Each `seed` gives another paper. For a test in mid-term, `dt.exam(seed=1, up_to=7)` keeps to lessons 00 to 07.
"""

# %% [markdown] tags=["zh"]
r"""
下面是试卷，包括概念题、计算题和一道完整的大题。和正式考试一样，全部做完才判分。判分后会指出该重读哪几节，做错的知识点也会加入你的复习。

换一个 `seed` 就是另一份试卷。准备期中考试时，可以用 `dt.exam(seed=1, up_to=7)`，只考第 00 到 07 课。
"""

# %%
dt.exam(seed=1)

# %% [markdown] tags=["en"]
r"""
## 3. The formulas on one page

The three books mean the same things by different letters. Zhou is Zhou Zhihua's *Machine Learning*, Li is Li Hang's *Statistical Learning Methods*, and Mitchell is Tom Mitchell's *Machine Learning*. In an exam, write as your own book does.

| | Zhou | Li | Mitchell |
|:--|:--|:--|:--|
| The rows at a node | $D$ | $D$ | $S$ |
| A column | $a$ | $A$ | $A$ |
| The rows in one branch | $D^v$ | $D_i$ | $S_v$ |
| A class's share | $p_k$ | $\lvert C_k \rvert / \lvert D \rvert$ | $p_i$ |

**Choosing a split.** Take $0 \log_2 0 = 0$. The last column is for the golf table, split by outlook: cover it, and work it out.

| Lesson | Book | Formula | Golf |
|:--|:--|:--|:--|
| 01 Entropy | Zhou | $\mathrm{Ent}(D) = -\sum_k p_k \log_2 p_k$ | 0.940 |
| | Li | $H(D) = -\sum_k \frac{\lvert C_k \rvert}{\lvert D \rvert} \log_2 \frac{\lvert C_k \rvert}{\lvert D \rvert}$ | |
| | Mitchell | $\mathit{Entropy}(S) = -\sum_i p_i \log_2 p_i$ | |
| 02 Conditional entropy | Li | $H(D \mid A) = \sum_i \frac{\lvert D_i \rvert}{\lvert D \rvert} H(D_i)$ | 0.694 |
| 02 Gain; ID3 takes the largest | Zhou | $\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \mathrm{Ent}(D^v)$ | 0.247 |
| | Li | $g(D, A) = H(D) - H(D \mid A)$ | |
| | Mitchell | $\mathit{Gain}(S, A) = \mathit{Entropy}(S) - \sum_v \frac{\lvert S_v \rvert}{\lvert S \rvert} \mathit{Entropy}(S_v)$ | |
| 04 Split information | Zhou | $\mathrm{IV}(a) = -\sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \log_2 \frac{\lvert D^v \rvert}{\lvert D \rvert}$ | 1.577 |
| 04 Gain ratio; C4.5 takes the largest | Zhou | $\mathrm{Gain\_ratio}(D, a) = \mathrm{Gain}(D, a) / \mathrm{IV}(a)$ | 0.156 |
| | Li | $g_R(D, A) = g(D, A) / H_A(D)$ | |
| | Mitchell | $\mathit{GainRatio}(S, A) = \mathit{Gain}(S, A) / \mathit{SplitInformation}(S, A)$ | |
| 05 Gini | Zhou, Li | $\mathrm{Gini}(D) = 1 - \sum_k p_k^2$ | 0.459 |
| 05 Gini index; CART takes the smallest | Zhou | $\mathrm{Gini\_index}(D, a) = \sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \mathrm{Gini}(D^v)$ | 0.343 |
| Overcast against the rest | Li | $\mathrm{Gini}(D, A) = \frac{\lvert D_1 \rvert}{\lvert D \rvert} \mathrm{Gini}(D_1) + \frac{\lvert D_2 \rvert}{\lvert D \rvert} \mathrm{Gini}(D_2)$ | 0.357 |

Li's $H_A(D)$ and Mitchell's $\mathit{SplitInformation}$ are Zhou's $\mathrm{IV}$. Zhou's C4.5 compares ratios only among the columns with a gain above the average (we allow equal too); Li's compares them all.

**Pruning, numbers and gaps.**

| Lesson | Book | Formula |
|:--|:--|:--|
| 06 Pruning by validation | Zhou | Split (before), or cut (after), only if the validation accuracy rises. |
| 07 Cost with a price for each leaf | Li | $C_\alpha(T) = C(T) + \alpha \lvert T \rvert$, for a tree with $\lvert T \rvert$ leaves |
| 07 Weakest link; cut the smallest | Li | $g(t) = \frac{C(t) - C(T_t)}{\lvert T_t \rvert - 1}$ |
| 08 Thresholds to try | Zhou | $(a^i + a^{i+1}) / 2$, for each two neighbouring values |
| 09 Gain with gaps | Zhou | $\mathrm{Gain}(D, a) = \rho \cdot \mathrm{Gain}(\tilde{D}, a)$, where the known rows $\tilde{D}$ have the share $\rho$ of the weight |
| 09 A row with a gap | Zhou | It enters every branch $v$, with weight $\tilde{r}_v \cdot w_x$. |
| 11 Regression; take the smallest | Li | $\sum_{x_i \in R_1} (y_i - c_1)^2 + \sum_{x_i \in R_2} (y_i - c_2)^2$, where $c_1, c_2$ are the sides' means |

**Many trees.** In AdaBoost the two classes are $+1$ and $-1$, and $Z$ makes the new weights add up to 1.

| Lesson | Book | Formula |
|:--|:--|:--|
| 12 Share left out of the bag | Zhou | $(1 - 1/m)^m \to 1/e \approx 0.368$ |
| 15 Expected squared error | Zhou | $E(f; D) = \mathit{bias}^2(x) + \mathit{var}(x) + \varepsilon^2$, where $\varepsilon^2$ is the noise |
| 15 Variance of the mean of $n$ trees | | $\rho \sigma^2 + (1 - \rho) \sigma^2 / n$, where each has the variance $\sigma^2$ and any two the correlation $\rho$ |
| 16 A tree's vote, from its weighted error | Zhou | $\alpha_t = \frac{1}{2} \ln \frac{1 - \epsilon_t}{\epsilon_t}$ |
| | Li | $\alpha_m = \frac{1}{2} \ln \frac{1 - e_m}{e_m}$ |
| 16 New weights | Zhou | $\mathcal{D}_{t+1}(x) = \mathcal{D}_t(x) \exp(-\alpha_t f(x) h_t(x)) / Z_t$, where $f(x)$ is the true class |
| | Li | $w_{m+1,i} = w_{mi} \exp(-\alpha_m y_i G_m(x_i)) / Z_m$ |
| 16 The prediction | Zhou | $H(x) = \mathrm{sign}(\sum_t \alpha_t h_t(x))$ |
| | Li | $G(x) = \mathrm{sign}(\sum_m \alpha_m G_m(x))$ |
| 17 What the next tree fits | Li | $r_{mi} = -\frac{\partial L(y_i, f(x_i))}{\partial f(x_i)}$ at $f = f_{m-1}$; for the loss $\frac{1}{2}(y - f)^2$, the residual $y_i - f_{m-1}(x_i)$ |
| 17 The sum | Li | $f_m(x) = f_{m-1}(x) + \eta \, T_m(x)$; in Li's book the rate $\eta$ is 1 |
| 17 Slopes of the log loss | XGBoost | $g = p - y$ and $h = p(1 - p)$, where $p = 1 / (1 + \exp(-f))$ and $y$ is 0 or 1 |
| 17 Second-order leaf value | XGBoost | $w = -\frac{G}{H + \lambda}$, where $G$ and $H$ add up the loss's first and second derivatives over the leaf's rows; lesson 17 calls it $c$ |
| 17 Second-order gain | XGBoost | $\frac{1}{2} \left[ \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} \right] - \gamma$, where $\gamma$ is the price of a leaf. Lesson 17 and the library leave out the $\frac{1}{2}$. |

**The trap: one letter, two meanings.** $\alpha$ is the price of a leaf in pruning, and a tree's vote in AdaBoost. Li's $g(D, A)$ is a gain, of which you want the largest, and his $g(t)$ a price, of which you cut the smallest. Entropy takes $\log_2$, and AdaBoost $\ln$.

## 4. A plan for two weeks

Allow an hour to an hour and a half a day. Begin each day with section 1 of this lesson, and end it with the day's exercises and concept questions.

| Day | Lessons | With the book shut, you can then |
|:--|:--|:--|
| 1 | 00, 01 | Read a tree, and work out an entropy |
| 2 | 02 | Work out a gain from a table of counts |
| 3 | 03 | Grow a whole tree by ID3, and say why each leaf stopped |
| 4 | 04 | Grow one by C4.5, with its shortlist |
| 5 | 05 | Grow one by CART, with two branches at each node |
| 6 | 06, 07 | Pre-prune, post-prune, and find the sequence of α |
| 7 | `dt.exam(up_to=7)` | Say which sections you need to reread, and reread them |
| 8 | 08, 09 | Find the best threshold, and a gain with gaps |
| 9 | 10, 11 | Draw a tree's regions, and split a regression tree |
| 10 | 12, 15 | Split an error into its three parts, and say which one averaging cures |
| 11 | 16 | Do three rounds of AdaBoost |
| 12 | 17 | Boost three stumps on residuals, and work out a second-order leaf and gain |
| 13 | 13, 14 | Say why tools disagree, and judge a tree on your own table |
| 14 | `dt.exam()` | Write out section 3 from memory, and finish a paper in time |

If your course follows only Zhou's chapter 4, leave out lessons 07 and 11 to 17. If it follows only Li's chapter 5, keep 00 to 08 and 11.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 一页公式

三本书用不同的字母表示同样的量。下文中，“周”指周志华《机器学习》，“李”指李航《统计学习方法》，“Mitchell”指 Tom Mitchell 的《机器学习》。考试时请采用自己教材的记号。

| | 周 | 李 | Mitchell |
|:--|:--|:--|:--|
| 结点上的样本集 | $D$ | $D$ | $S$ |
| 属性（特征） | $a$ | $A$ | $A$ |
| 某个分支的样本集 | $D^v$ | $D_i$ | $S_v$ |
| 某一类所占的比例 | $p_k$ | $\lvert C_k \rvert / \lvert D \rvert$ | $p_i$ |

**划分选择。** 约定 $0 \log_2 0 = 0$。最后一列是高尔夫数据集按“天气”划分的结果，可以先遮住，自己算一遍。

| 课 | 教材 | 公式 | 算例 |
|:--|:--|:--|:--|
| 01 信息熵 | 周 | $\mathrm{Ent}(D) = -\sum_k p_k \log_2 p_k$ | 0.940 |
| | 李 | $H(D) = -\sum_k \frac{\lvert C_k \rvert}{\lvert D \rvert} \log_2 \frac{\lvert C_k \rvert}{\lvert D \rvert}$ | |
| | Mitchell | $\mathit{Entropy}(S) = -\sum_i p_i \log_2 p_i$ | |
| 02 条件熵 | 李 | $H(D \mid A) = \sum_i \frac{\lvert D_i \rvert}{\lvert D \rvert} H(D_i)$ | 0.694 |
| 02 信息增益，ID3 取最大 | 周 | $\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \mathrm{Ent}(D^v)$ | 0.247 |
| | 李 | $g(D, A) = H(D) - H(D \mid A)$ | |
| | Mitchell | $\mathit{Gain}(S, A) = \mathit{Entropy}(S) - \sum_v \frac{\lvert S_v \rvert}{\lvert S \rvert} \mathit{Entropy}(S_v)$ | |
| 04 固有值 | 周 | $\mathrm{IV}(a) = -\sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \log_2 \frac{\lvert D^v \rvert}{\lvert D \rvert}$ | 1.577 |
| 04 增益率，C4.5 取最大 | 周 | $\mathrm{Gain\_ratio}(D, a) = \mathrm{Gain}(D, a) / \mathrm{IV}(a)$ | 0.156 |
| | 李 | $g_R(D, A) = g(D, A) / H_A(D)$ | |
| | Mitchell | $\mathit{GainRatio}(S, A) = \mathit{Gain}(S, A) / \mathit{SplitInformation}(S, A)$ | |
| 05 基尼值 | 周、李 | $\mathrm{Gini}(D) = 1 - \sum_k p_k^2$ | 0.459 |
| 05 基尼指数，CART 取最小 | 周 | $\mathrm{Gini\_index}(D, a) = \sum_v \frac{\lvert D^v \rvert}{\lvert D \rvert} \mathrm{Gini}(D^v)$ | 0.343 |
| 按是否阴天二分 | 李 | $\mathrm{Gini}(D, A) = \frac{\lvert D_1 \rvert}{\lvert D \rvert} \mathrm{Gini}(D_1) + \frac{\lvert D_2 \rvert}{\lvert D \rvert} \mathrm{Gini}(D_2)$ | 0.357 |

李航的 $H_A(D)$ 和 Mitchell 的 $\mathit{SplitInformation}$ 就是西瓜书的 $\mathrm{IV}$。西瓜书的 C4.5 只在信息增益高于平均水平（本课程取“不低于”）的属性中比较增益率；李航书中则直接比较全部属性。

**剪枝、连续值与缺失值。**

| 课 | 教材 | 公式 |
|:--|:--|:--|
| 06 用验证集剪枝 | 周 | 只有验证集精度提高，才划分（预剪枝）或剪去子树（后剪枝）。 |
| 07 损失函数 | 李 | $C_\alpha(T) = C(T) + \alpha \lvert T \rvert$，其中 $\lvert T \rvert$ 为叶结点个数 |
| 07 最弱的结点，先剪最小的 | 李 | $g(t) = \frac{C(t) - C(T_t)}{\lvert T_t \rvert - 1}$ |
| 08 候选划分点 | 周 | 每两个相邻取值的中点 $(a^i + a^{i+1}) / 2$ |
| 09 有缺失值时的信息增益 | 周 | $\mathrm{Gain}(D, a) = \rho \cdot \mathrm{Gain}(\tilde{D}, a)$，其中 $\tilde{D}$ 为无缺失的样本，$\rho$ 为其权重占比 |
| 09 缺失样本的去向 | 周 | 以权重 $\tilde{r}_v \cdot w_x$ 进入每个分支 $v$。 |
| 11 回归树，取最小 | 李 | $\sum_{x_i \in R_1} (y_i - c_1)^2 + \sum_{x_i \in R_2} (y_i - c_2)^2$，其中 $c_1, c_2$ 为两侧的均值 |

**集成学习。** AdaBoost 中两个类别记为 $+1$ 和 $-1$，规范化因子 $Z$ 使新的权重之和为 1。

| 课 | 教材 | 公式 |
|:--|:--|:--|
| 12 包外样本的比例 | 周 | $(1 - 1/m)^m \to 1/e \approx 0.368$ |
| 15 偏差-方差分解 | 周 | $E(f; D) = \mathit{bias}^2(x) + \mathit{var}(x) + \varepsilon^2$，其中 $\varepsilon^2$ 为噪声 |
| 15 $n$ 棵树平均后的方差 | | $\rho \sigma^2 + (1 - \rho) \sigma^2 / n$，其中 $\sigma^2$ 为单棵树的方差，$\rho$ 为两棵树的相关系数 |
| 16 由加权错误率求基学习器的系数（票数） | 周 | $\alpha_t = \frac{1}{2} \ln \frac{1 - \epsilon_t}{\epsilon_t}$ |
| | 李 | $\alpha_m = \frac{1}{2} \ln \frac{1 - e_m}{e_m}$ |
| 16 更新样本权重 | 周 | $\mathcal{D}_{t+1}(x) = \mathcal{D}_t(x) \exp(-\alpha_t f(x) h_t(x)) / Z_t$，其中 $f(x)$ 为真实类别 |
| | 李 | $w_{m+1,i} = w_{mi} \exp(-\alpha_m y_i G_m(x_i)) / Z_m$ |
| 16 加权投票 | 周 | $H(x) = \mathrm{sign}(\sum_t \alpha_t h_t(x))$ |
| | 李 | $G(x) = \mathrm{sign}(\sum_m \alpha_m G_m(x))$ |
| 17 下一棵树的拟合目标 | 李 | $r_{mi} = -\frac{\partial L(y_i, f(x_i))}{\partial f(x_i)}$，在 $f = f_{m-1}$ 处取值；损失为 $\frac{1}{2}(y - f)^2$ 时就是残差 $y_i - f_{m-1}(x_i)$ |
| 17 加法模型 | 李 | $f_m(x) = f_{m-1}(x) + \eta \, T_m(x)$；李航书中学习率 $\eta$ 取 1 |
| 17 对数损失的导数 | XGBoost | $g = p - y$，$h = p(1 - p)$，其中 $p = 1 / (1 + \exp(-f))$，$y$ 取 0 或 1 |
| 17 二阶方法的叶结点取值 | XGBoost | $w = -\frac{G}{H + \lambda}$，其中 $G$、$H$ 分别为叶结点上各样本损失的一阶、二阶导数之和；第 17 课记作 $c$ |
| 17 二阶方法的增益 | XGBoost | $\frac{1}{2} \left[ \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} \right] - \gamma$，其中 $\gamma$ 为每个叶结点的惩罚；第 17 课与软件库都略去了系数 $\frac{1}{2}$ |

**易错点：同一个字母，两种含义。** $\alpha$ 在剪枝中是每个叶结点的价格，在 AdaBoost 中是基学习器的系数。李航书中的 $g(D, A)$ 是信息增益，要选最大的；$g(t)$ 则是剪枝的临界值，先剪最小的。信息熵用 $\log_2$，AdaBoost 用 $\ln$。

## 4. 两周学习计划

每天安排一到一个半小时。先做本课第 1 节的复习，再学当天的课，最后完成课后练习和概念题。

| 天 | 课 | 学完后，合上书应当能够 |
|:--|:--|:--|
| 1 | 00、01 | 读懂一棵树，计算信息熵 |
| 2 | 02 | 由计数表算出信息增益 |
| 3 | 03 | 用 ID3 生成整棵树，说出每个叶结点停止的原因 |
| 4 | 04 | 用 C4.5 生成整棵树，先按信息增益筛选属性 |
| 5 | 05 | 用 CART 生成二叉树 |
| 6 | 06、07 | 做预剪枝和后剪枝，求出 α 序列 |
| 7 | `dt.exam(up_to=7)` | 找出薄弱的小节，并重读一遍 |
| 8 | 08、09 | 找出最优划分点，计算有缺失值时的信息增益 |
| 9 | 10、11 | 画出树的分类区域，为回归树选择划分 |
| 10 | 12、15 | 把误差分解为三部分，说明取平均能降低哪一部分 |
| 11 | 16 | 手算三轮 AdaBoost |
| 12 | 17 | 手算三轮梯度提升，计算二阶方法的叶结点输出和增益 |
| 13 | 13、14 | 解释各种工具的结果为何不同，在自己的数据上评估一棵树 |
| 14 | `dt.exam()` | 默写第 3 节的公式，按时做完一份试卷 |

如果只考西瓜书第 4 章，可以略去第 07 课和第 11 到 17 课；如果只考《统计学习方法》第 5 章，学第 00 到 08 课和第 11 课即可。
"""

# %% tags=["claims"]
import numpy as np
import pandas as pd

counts = pd.crosstab(golf["outlook"], golf["play"]).to_numpy()
sizes, whole = counts.sum(axis=1), counts.sum(axis=0)
overcast = pd.crosstab(golf["outlook"] == "overcast", golf["play"]).to_numpy()
left = sum(size / 14 * dt.entropy(branch) for size, branch in zip(sizes, counts, strict=True))
gain = dt.entropy(whole) - left
sheet = [dt.entropy(whole), left, gain, dt.entropy(sizes), gain / dt.entropy(sizes), dt.gini(whole)]
sheet += [dt.gini_index(counts), dt.gini_index(overcast)]
assert np.round(sheet, 3).tolist() == [0.940, 0.694, 0.247, 1.577, 0.156, 0.459, 0.343, 0.357]
assert round((1 - 1 / 10_000) ** 10_000, 3) == round(1 / np.e, 3) == 0.368

# AdaBoost's α has the least exponential loss, and leaves half of the weight on the wrong rows.
e, grid = 0.3, np.linspace(-3, 3, 60_001)
alpha = np.log((1 - e) / e) / 2
assert abs(grid[(e * np.exp(grid) + (1 - e) * np.exp(-grid)).argmin()] - alpha) < 1e-4
assert np.isclose(e * np.exp(alpha), (1 - e) * np.exp(-alpha))

# The second-order leaf value has the least loss, and a leaf lowers the loss by half of G² / (H + λ).
G, H, penalty = 3, 4, 1
loss = G * grid + (H + penalty) * grid**2 / 2
assert np.isclose(grid[loss.argmin()], -G / (H + penalty))
assert np.isclose(-loss.min(), G**2 / (H + penalty) / 2)
